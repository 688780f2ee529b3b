import {App, type Setting} from './app.js';
import {warnOfFiles} from './chrome.js';
import {hasDraft} from './form/open.js';
import {Briefing} from './screens/briefing.js';
import {Projects} from './screens/projects.js';
import {Search} from './screens/search.js';
import {Tasks} from './screens/tasks.js';
import {Timeline} from './screens/timeline.js';

export function createApp(setting: Setting): App {
	const app = new App(setting, own => ({
		timeline: new Timeline(own),
		projects: new Projects(own),
		tasks: new Tasks(own),
		search: new Search(own),
		briefing: new Briefing(own),
	}));
	warnOfFiles(app);
	if (hasDraft(app)) app.say('A draft is waiting; n opens it.');
	return app;
}
