## Stands between a function that awaits and its signal. Once this object is freed, the function never
## goes on, and nor does any that it is awaiting.

const Coroutine := preload("coroutine.gd")

var _resume: Callable
var _awaited_function: Coroutine


## [param state] is what the call of a function gives while that awaits.
func follow(state: Object) -> void:
	_awaited_function = null
	for connection in state.get_incoming_connections():
		var awaited: Signal = connection["signal"]
		_resume = connection["callable"]
		awaited.disconnect(_resume)
		awaited.connect(_on_signal, CONNECT_ONE_SHOT)
		if _is_state(awaited.get_object()):
			_awaited_function = Coroutine.new()
			_awaited_function.follow(awaited.get_object())


static func _is_state(value: Variant) -> bool:
	if typeof(value) != TYPE_OBJECT or not is_instance_valid(value):
		return false
	var object: Object = value
	return object.is_class("GDScriptFunctionState")


func _on_signal(...arguments: Array) -> void:
	var outcome: Variant = _resume.callv(arguments)
	if _is_state(outcome):
		follow(outcome)
