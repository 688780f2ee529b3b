import {Box, useStdin} from 'ink';
import {useLayoutEffect, useMemo, useSyncExternalStore} from 'react';
import type {App} from './app.js';
import {headerLine, hintLine, messageLines} from './header-footer.js';
import {activeActions, dispatch} from './keys/dispatch.js';
import {KeyDecoder} from './terminal/key-decoder.js';
import {dim} from './text/line.js';
import {wrap} from './text/wrap.js';
import {Regions, RegionsContext} from './widgets/mouse.js';
import {Lines} from './widgets/pane.js';

const smallest = {width: 30, height: 8};

function useInput(app: App, regions: Regions): void {
	const {stdin} = useStdin();
	useLayoutEffect(() => {
		const decoder = new KeyDecoder();
		let timer: NodeJS.Timeout | undefined;
		const onData = (chunk: Buffer) => {
			clearTimeout(timer);
			timer = undefined;
			dispatch(app, decoder.decode(chunk), regions);
			if (decoder.timeout === null) return;
			// Bytes that came while we were busy are read before an immediate runs, but not before a timer does.
			const own = setTimeout(
				() => setImmediate(() => timer === own && dispatch(app, decoder.flush(), regions)),
				decoder.timeout,
			);
			timer = own;
		};
		stdin.on('data', onData);
		return () => {
			clearTimeout(timer);
			stdin.off('data', onData);
		};
	}, [app, regions, stdin]);
}

export function Root({app}: {app: App}) {
	useSyncExternalStore(app.subscribe, () => app.version);
	const regions = useMemo(() => new Regions(), []);
	useInput(app, regions);
	const {width, height} = app.size;
	const {journal, scope, page, dialog} = app;
	const openTasks = useMemo(() => journal.countOpenTasks(scope).open, [journal, scope]);
	if (width < smallest.width || height < smallest.height) {
		return <Lines width={width} lines={wrap(dim('The window is too small for ctx.'), width)} />;
	}

	const header = page?.standsAlone ? [] : [headerLine(app, openTasks, width)];
	const footer =
		app.messages.length > 0
			? messageLines(app.messages, app.size)
			: [hintLine(activeActions(app), Boolean(app.top.field), width)];
	const areas = app.areas;
	return (
		<RegionsContext value={regions}>
			<Box flexDirection="column" width={width} height={height}>
				<Lines width={width} lines={header} />
				<Box height={areas.body.height} flexShrink={0}>
					{areas.body.height > 0 && (page ?? app.screen).view(areas.body)}
				</Box>
				{dialog?.view(areas.dialog)}
				<Lines width={width} lines={footer} />
			</Box>
		</RegionsContext>
	);
}
