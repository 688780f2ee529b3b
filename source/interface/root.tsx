import {Box, useStdin, useStdout} from 'ink';
import {useLayoutEffect, useMemo, useSyncExternalStore} from 'react';
import type {App} from './app.js';
import {headerLine, hintLine, messageLines} from './chrome.js';
import {activeActions, press} from './keys/dispatch.js';
import {type Key, KeyDecoder} from './terminal/key-decoder.js';
import {dim} from './text/line.js';
import {wrap} from './text/wrap.js';
import {Lines} from './widgets/pane.js';

const smallest = {width: 30, height: 8};
/** How long the rest of a paste or a key's sequence may take to come. */
const sequencePatience = 1000;

function useKeys(app: App): void {
	const {stdin} = useStdin();
	useLayoutEffect(() => {
		const decoder = new KeyDecoder();
		let timer: NodeJS.Timeout | undefined;
		const pressAll = (keys: Key[]) => {
			for (const key of keys) press(app, key);
		};
		const onData = (chunk: string) => {
			clearTimeout(timer);
			pressAll(decoder.decode(chunk));
			if (decoder.isWaiting) timer = setTimeout(() => pressAll(decoder.flush()), sequencePatience);
		};
		stdin.setEncoding('utf8');
		stdin.on('data', onData);
		return () => {
			clearTimeout(timer);
			stdin.off('data', onData);
		};
	}, [app, stdin]);
}

export function Root({app}: {app: App}) {
	useSyncExternalStore(app.subscribe, () => app.version);
	useKeys(app);
	const {columns: width, rows: height = 30} = useStdout().stdout;
	app.size = {width, height};
	const {journal, scope, page, dialog} = app;
	const openTasks = useMemo(() => journal.countTasks(scope).open, [journal, scope]);
	if (width < smallest.width || height < smallest.height) {
		return <Lines width={width} lines={wrap(dim('The window is too small for ctx.'), width)} />;
	}

	const header = page?.standsAlone ? [] : [headerLine(app, openTasks, width)];
	const footer =
		app.messages.length > 0
			? messageLines(app.messages, width, Math.floor(height / 3))
			: [hintLine(activeActions(app), Boolean(app.top.field), width)];
	const room = height - header.length - footer.length;
	const wanted = dialog?.height({width, height: room}) ?? 0;
	// A sliver of the screen above a dialog would tell nothing.
	const dialogHeight = dialog && room - wanted < 6 ? room : wanted;
	return (
		<Box flexDirection="column" width={width} height={height}>
			<Lines width={width} lines={header} />
			<Box height={room - dialogHeight} flexShrink={0}>
				{room > dialogHeight && (page ?? app.screen).view({width, height: room - dialogHeight})}
			</Box>
			{dialog?.view({width, height: dialogHeight})}
			<Lines width={width} lines={footer} />
		</Box>
	);
}
