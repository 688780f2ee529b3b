import fs from 'node:fs';
import {join} from 'node:path';
import {expect, onTestFinished, test, vi} from 'vitest';
import {leftovers} from '../../source/capture/catch-up.js';
import {placeOf} from '../../source/system/place.js';
import {desk} from './helpers.js';

function twoFolders() {
	const box = desk();
	const [shop, bank] = ['shop', 'bank'].map(name => box.repository(name));
	box.ctx(['new', '--topic', 'Start']);
	function talk(folder, start?) {
		const transcript = box.codex(folder, start).begin().event('user_message', {message: 'Mend the export'});
		transcript.write();
		return transcript;
	}
	const unsaved = folder => leftovers(box.dir, box.store.read(), placeOf(folder)).map(({id}) => id);
	return {box, shop, bank, talk, unsaved};
}

test("another folder's transcripts are looked at once, and are still found from there", () => {
	const {shop, bank, talk, unsaved} = twoFolders();
	const [own, other] = [talk(shop), talk(bank)];
	expect(unsaved(shop)).toEqual([own.id]);
	const spies = [vi.spyOn(fs, 'statSync'), vi.spyOn(fs, 'openSync')];
	onTestFinished(() => void vi.restoreAllMocks());
	expect(unsaved(shop)).toEqual([own.id]);
	const touched = spies.flatMap(({mock}) => mock.calls.map(([path]) => path));
	expect([own, other].map(({path}) => touched.includes(path))).toEqual([true, false]);
	expect(unsaved(bank)).toEqual([other.id]);
});

test('an old conversation is left alone until it is resumed, also one begun through a link to a subfolder', () => {
	const {box, shop, talk, unsaved} = twoFolders();
	fs.mkdirSync(join(shop, 'api'));
	fs.symlinkSync(join(shop, 'api'), join(box.root, 'link'));
	const old = talk(join(box.root, 'link'), Date.now() - 30 * 86_400_000);
	expect(unsaved(shop)).toEqual([]);
	old
		.wait(29 * 24 * 60)
		.event('user_message', {message: 'Go on'})
		.write();
	expect(unsaved(shop)).toEqual([old.id]);
});

test.each(['not JSON', '[1]', '{"/": 5, "": [null]}'])('a cache that holds %s hides nothing', content => {
	const {box, shop, talk, unsaved} = twoFolders();
	box.write('.local/transcript-folders.json', content);
	const {id} = talk(shop);
	expect([unsaved(shop), unsaved(shop)]).toEqual([[id], [id]]);
});
