/** Remembers its last answer, and works it out again only when an argument is another one. */
export function memo<Arguments extends unknown[], Answer>(
	compute: (...values: Arguments) => Answer,
): (...values: Arguments) => Answer {
	let last: {values: Arguments; answer: Answer} | undefined;
	return (...values) => {
		if (!last || values.some((value, index) => value !== last?.values[index]))
			last = {values, answer: compute(...values)};
		return last.answer;
	};
}
