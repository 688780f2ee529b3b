import {type ActionName, type Binding, type GroupName, keyGroups} from './bindings.js';

/** What a key does now, or the reason why it does nothing. */
export type Handler = (() => void) | string;

export type Action = Binding & {group: GroupName; handler: Handler};

/** With a hint for the footer that fits the moment better than the table's; undefined keeps it out. */
export type Hinted = {handler: Handler} & Pick<Binding, 'hint' | 'rank'>;

export const hinted = (hint: string | undefined, handler: Handler): Hinted => ({handler, hint});

/** Gives bindings their handlers. They keep the order of the table. */
export function bind<Name extends GroupName>(
	group: Name,
	handlers: Partial<Record<ActionName<Name>, Handler | Hinted | false>>,
): Action[] {
	return Object.entries<Binding>(keyGroups[group].bindings).flatMap(([name, binding]) => {
		const given: Handler | Hinted | false | undefined = handlers[name as ActionName<Name>];
		if (!given) return [];
		return {...binding, group, ...(typeof given === 'object' ? given : {handler: given})};
	});
}
