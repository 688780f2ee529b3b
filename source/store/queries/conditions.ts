import {projectKey, type Scope} from '../../model/project.js';

/** A WHERE clause and its values. Users' text only ever becomes a value. */
export class Conditions {
	private readonly parts: string[] = [];
	readonly values: unknown[] = [];

	/** Left out if a value is undefined. */
	add(condition: string, ...values: unknown[]): this {
		if (values.includes(undefined)) return this;
		this.parts.push(condition);
		this.values.push(...values);
		return this;
	}

	scope(scope: Scope | undefined, column = 'projectKey'): this {
		if (!scope) return this;
		return this.add(scope.withShared ? `${column} IN (?, '')` : `${column} = ?`, projectKey(scope.project));
	}

	get sql(): string {
		return this.parts.join(' AND ') || 'true';
	}
}

/** SQLite's way of saying "all". */
export const noLimit = -1;
