// Each script hands ctx the line up to the cursor, and gets back `value<tab>description` lines, or `files`. No script
// evaluates what comes back, so a project or a task may hold any text.

export const shells = ['bash', 'zsh', 'fish'] as const;
export type Shell = (typeof shells)[number];

const bash = String.raw`# ctx completion for bash. In ~/.bashrc: eval "$(ctx completion bash)"
_ctx() {
	local row rows=() program=%{1-}
	# An alias, or a path that starts with a tilde, cannot be run from here.
	type -P -- "$program" >/dev/null || program=ctx
	while IFS= read -r row; do rows+=("$row"); done < <(
		"$program" completion bash --line="%{COMP_LINE:0:COMP_POINT}" 2>/dev/null
	)
	COMPREPLY=()
	if [[ %{rows[0]-} == files ]]; then
		compopt -o default 2>/dev/null
	elif [[ %{COMP_TYPE-} == 63 && %{#rows[@]} -gt 1 ]]; then
		# A second Tab only lists, so there the descriptions can be shown.
		for row in "%{rows[@]}"; do
			row=%{row%$'\t'}
			COMPREPLY+=("%{row/$'\t'/  }")
		done
	elif [[ %{#rows[@]} -gt 0 ]]; then
		COMPREPLY=("%{rows[@]%%$'\t'*}")
	fi
}
complete -F _ctx ctx context-agent`;

const zsh = String.raw`#compdef ctx context-agent
# ctx completion for zsh. In ~/.zshrc, after compinit: eval "$(ctx completion zsh)"
_ctx() {
	local row value about
	local -a rows matches
	rows=(%{(f)"$(%{words[1]} completion zsh --line="%{(j: :)words[1,CURRENT-1]} $QIPREFIX$PREFIX" 2>/dev/null)"})
	compset -P 1 '--[a-z-]##='
	if [[ %{rows[1]} == files ]]; then
		_files
		return
	fi
	for row in "%{rows[@]}"; do
		value=%{row%%$'\t'*} about=%{row#*$'\t'}
		matches+=("%{%{value//\\/\\\\}//:/\\:}%{about:+:%{about//\\/\\\\}}")
	done
	_describe -V ctx matches
}
if [[ %{funcstack[1]} == _ctx ]]; then _ctx "$@"; else compdef _ctx ctx context-agent; fi`;

const fish = String.raw`# ctx completion for fish. Once: ctx completion fish > ~/.config/fish/completions/ctx.fish
function __ctx_complete
	set -l program (commandline -opc)[1]
	set -l line (commandline -pc | string collect)
	set -l flag (commandline -tc | string match -r -- '^--[a-z-]+=')
	set -l rows ($program completion fish --line="$line" 2>/dev/null)
	if test "$rows[1]" = files
		set rows (__fish_complete_path (commandline -tc | string replace -r -- '^--[a-z-]+=' ''))
	end
	for row in $rows
		printf '%s%s\n' "$flag" $row
	end
end
for program in ctx context-agent
	complete --command $program --no-files --keep-order --arguments '(__ctx_complete)'
end`;

/** A template cannot hold the shells' own dollar and brace as they are, so above they are written `%{`. */
export const scriptFor = (shell: Shell): string => ({bash, zsh, fish})[shell].replaceAll('%{', '${');
