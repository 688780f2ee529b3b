import fs from 'node:fs';
import {join} from 'node:path';
import {layout} from '../formats/layout.js';
import {localPath} from '../formats/local-files.js';
import {Refusal} from '../model/errors.js';
import {Database, sqliteFault} from '../system/database.js';
import {fileRefusal, makeFolder} from '../system/files.js';

function hold(path: string, waitMilliseconds: number): Database {
	const lock = new Database(path, waitMilliseconds);
	try {
		lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
		return lock;
	} catch (error) {
		lock.close();
		throw error;
	}
}

/**
 * Waits for the store's lock, and returns what releases it. The lock is a transaction on an empty SQLite file, which
 * the system frees when its holder dies. Closing any other descriptor of that file in this process would free it too.
 */
export function takeLock(dir: string, waitMilliseconds: number): () => void {
	const path = join(dir, localPath('lock'));
	let lock: Database;
	try {
		makeFolder(join(dir, layout.local));
		fs.accessSync(dir, fs.constants.W_OK);
		// SQLite would lock a file that it cannot write only for reading, and says too little when it cannot create one.
		if (fs.existsSync(path)) fs.accessSync(path, fs.constants.W_OK);
		else fs.closeSync(fs.openSync(path, 'a', 0o600));
		try {
			lock = hold(path, waitMilliseconds);
		} catch (error) {
			if (sqliteFault(error) !== 'NOTADB' && sqliteFault(error) !== 'CORRUPT') throw error;
			fs.truncateSync(path);
			lock = hold(path, waitMilliseconds);
		}
	} catch (error) {
		if (sqliteFault(error) !== 'BUSY') throw fileRefusal(error, `write to the store at ${dir}`);
		throw new Refusal(`Another ctx is still writing to ${dir}, so nothing was changed; try again when it is done.`);
	}
	return () => lock.close();
}
