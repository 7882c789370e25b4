## Godot's Expression class, for the addon's own tasks. Each text is parsed once.

const OWN_PARAMS: PackedStringArray = ["node", "expression", "result"]

static var _word := RegEx.create_from_string("(*UCP)\\w+")
static var _words_by_code := {}
static var _parsed := {}


## The task's undeclared params that the code names.
static func inputs_of(task: GraftTask, code: String) -> Dictionary:
	if not _words_by_code.has(code):
		_words_by_code[code] = _word.search_all(code).map(
			func(found: RegExMatch) -> String: return found.get_string()
		)
	var inputs := {}
	for word: String in _words_by_code[code]:
		var given: Variant = null if word in OWN_PARAMS or word in inputs else task._native.other_param(task, word)
		if given != null:
			inputs[word] = str_to_var(str(given[0])) if given[1] else given[0]
	return inputs


## The result is an array of the one value. It is empty, and the task fails, after an error.
static func work_out(task: GraftTask, code: String, inputs: Dictionary, base: Object) -> Array:
	var identity := [code, inputs.keys()]
	if not _parsed.has(identity):
		var made := Expression.new()
		if made.parse(code, inputs.keys()) != OK:
			task.fail('"%s" cannot be parsed: %s' % [code, made.get_error_text()])
			return []
		_parsed[identity] = made
	var expression: Expression = _parsed[identity]
	var value: Variant = expression.execute(inputs.values(), base, false)
	if expression.has_execute_failed():
		task.fail('"%s" has failed: %s' % [code, expression.get_error_text()])
		return []
	return [value]
