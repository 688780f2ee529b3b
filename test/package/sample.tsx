// What ctx asks of the patched packages. It is bundled with the patches and without.
import {Box, renderToString, Text} from 'ink';
import meow from 'meow';

export {default as widthOf} from 'string-width';

export const parse = (argv: string[]) => {
	const flags = {
		dryRun: {type: 'boolean'},
		taskHigh: {type: 'string', isMultiple: true},
		dir: {type: 'string'},
	} as const;
	const parsed = meow({importMeta: import.meta, argv, flags, pkg: {name: 'ctx'}, autoHelp: false, autoVersion: false});
	return {input: parsed.input, flags: parsed.flags};
};

type Layout = {overflow: 'visible' | 'hidden'; marginLeft: number; wrap: 'wrap' | 'truncate'};

export const draw = (texts: string[], {overflow, marginLeft, wrap}: Layout) => {
	const lines = texts.map((text, row) => (
		<Text key={row} wrap={wrap}>
			{text}
		</Text>
	));
	return renderToString(
		<Box>
			<Box flexDirection="column" width={20} flexShrink={0} borderStyle="round" overflow={overflow}>
				{lines}
			</Box>
			<Box flexDirection="column" width={16} marginLeft={marginLeft}>
				{lines}
			</Box>
		</Box>,
		{columns: 40},
	);
};
