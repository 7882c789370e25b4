@abstract
class_name GraftTask
extends RefCounted
## The base of the game's own nodes. Each exported variable is a param.
## Godot exports a node only with [code]@export_storage[/code].
##
## Each agent has one object for each such node of its tree, so variables last from run to run.
## [code]const OUTPUTS = [&"name"][/code] makes a variable an output: it stands for a key, which
## gets what the task leaves in it.

enum Status { FAILURE, SUCCESS, RUNNING }

const Coroutine := preload("coroutine.gd")
const FAILURE := Status.FAILURE
const SUCCESS := Status.SUCCESS
const RUNNING := Status.RUNNING

## The node that the agent acts for.
var actor: Node
var agent: GraftAgent

var _native: GraftNative
var _number: int
## What the variables get after [method _setup]: those of a save.
var _carried: Dictionary
var _coroutine: Coroutine
var _has_answer := false
var _answer: Variant


## Runs once, before the first use. The params have their values.
func _setup() -> void:
	pass


## A key that this node sees. After an [code]await[/code], it is one of the top file's.
func get_key(key: StringName) -> Variant:
	return _native.get_key(agent._handle, key, self)


func set_key(key: StringName, value: Variant) -> bool:
	return _native.set_key(agent._handle, key, value, self) == true


## How many events of that name this node sees in this tick.
func count_events(event: StringName) -> int:
	return type_convert(_native.count_events(self, event), TYPE_INT)


## A field of one of those events, or null if there is none.
func get_event_field(event: StringName, field: StringName, rank := 0) -> Variant:
	return _native.event_field(self, event, field, rank)


## Takes the first of those events away from all nodes, and returns whether there was one.
func take_event(event: StringName) -> bool:
	return _native.take_event(self, event) == true


## A number from 0 up to 1, from the agent's own generator, which is saved with it.
func random() -> float:
	return type_convert(_native.random(self), TYPE_FLOAT)


## The agent's clock, in seconds.
func now() -> float:
	return type_convert(_native.now(self), TYPE_FLOAT)


## Logs an error with this node's file and line. The node fails, whatever it returns.
func fail(message: String) -> Status:
	_native.fault(self, message)
	return FAILURE


func _prepare() -> void:
	_setup()
	for variable: StringName in _carried:
		_put(variable, _carried[variable])
	_carried = {}


## Those of its own that are no params.
func _variables() -> Dictionary:
	var variables := {}
	for property in GraftTaskTypes.properties_of(self, false):
		var variable: StringName = property.name
		variables[variable] = get(variable)
	return variables


## Gives a param a list, a resource by its path, or any other value by Godot's text for it.
func _assign(variable: StringName, value: Variant) -> bool:
	if value is String:
		var text: String = value
		var is_resource := typeof(get(variable)) in [TYPE_NIL, TYPE_OBJECT]
		return _put(variable, load(text) if is_resource else str_to_var(text))
	var former: Variant = get(variable)
	var items: Array = value
	if former is Array and GraftTaskTypes.holds_resources(former):
		items = items.map(load)
	return _put(variable, items)


## Returns whether the variable can hold the value. A typed array or dictionary keeps its type.
func _put(variable: StringName, value: Variant) -> bool:
	var former: Variant = get(variable)
	if typeof(former) == typeof(value) and typeof(value) in [TYPE_ARRAY, TYPE_DICTIONARY]:
		@warning_ignore_start("unsafe_method_access")
		var typed: Variant = former.duplicate()
		typed.assign(value)
		set(variable, typed)
		return typed.size() == value.size()
		@warning_ignore_restore("unsafe_method_access")
	set(variable, value)
	return value != null and is_same(get(variable), value)


func _wait_for(state: Object) -> void:
	_coroutine = Coroutine.new()
	_coroutine.follow(state)
	state.connect(&"completed", _on_completed.bind(_coroutine.get_instance_id()), CONNECT_ONE_SHOT)


## A function that has halted its own action still runs to its end.
func _on_completed(answer: Variant, coroutine: int) -> void:
	if _coroutine and _coroutine.get_instance_id() == coroutine:
		_has_answer = true
		_answer = answer


func _cancel() -> void:
	_coroutine = null
	_has_answer = false


## It gives this object while the coroutine goes on.
func _take_answer() -> Variant:
	if not _has_answer:
		return self
	_cancel()
	return _answer
