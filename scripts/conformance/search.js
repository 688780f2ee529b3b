import assert from 'node:assert/strict';
import {readSample, scratch} from './harness.js';

export function* checks() {
	const cases = readSample('search-cases.json');
	const {ctx, json} = scratch();
	for (const decision of new Set(cases.map(({finds}) => finds))) ctx('new', '--decision', decision);
	for (const {query, finds} of cases)
		yield [query, () => assert.equal(json('search', '--', query).results[0]?.text, finds)];
}
