// Compiles the bundles for this Node while the folder can still be written to: its users may not be its installer.
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';

// A fresh clone is not built yet.
const files = fs.existsSync('dist') ? fs.readdirSync('dist') : [];
const names = files.flatMap(file => /^(?!ctx\.)(\w+)\.cjs$/.exec(file)?.[1] ?? []);
if (names.length > 0) spawnSync(process.execPath, ['dist/ctx.cjs', '--cache-bundles', ...names]);
