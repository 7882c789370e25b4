class_name GraftAgent
extends Node
## Runs a tree for its parent, or for another [member actor].
##
## It is paused with the scene, and while it is outside the scene tree. Freeing it halts what it does.

## The tree's root has succeeded or failed. The tree starts again on the next tick.
signal finished(status: GraftTask.Status)
## After a tick, the running machines are in other states. Each list has the outer machines first.
signal state_changed(states: Array, previous: Array)

## The tree's file. Changing it in play starts the agent afresh.
@export_file_path("*.tree.json") var tree := "":
	set = set_tree
## The node that it acts for. This and the two after it cannot change once the agent has started.
@export var actor: Node:
	set(value):
		actor = value if _may_change("actor") else actor
## With the manual mode, the agent has a world of its own, and so its own clock.
@export var update_mode := GraftWorld.UpdateMode.PHYSICS:
	set(value):
		update_mode = value if _may_change("update_mode") else update_mode
## With one, the agent is ticked whenever that is, whatever its own mode.
@export var world: GraftWorld:
	set(value):
		world = value if _may_change("world") else world
## With -1, the agent makes other random choices in each game.
@export var random_seed := -1
## Values for the tree's keys, which it gets whenever it starts afresh. A NodePath stands for its node.
@export var keys: Dictionary[StringName, Variant] = {}
@export var active := true:
	set(value):
		active = value
		_follow_pause()
## The agents of one group have the same shared keys, tokens and named cooldowns.
@export var group := &"":
	set(value):
		group = value
		_apply_settings()
@export_range(0, 4, 0.01, "or_greater") var time_scale := 1.0:
	set(value):
		time_scale = value
		_apply_settings()

var _native: GraftNative
var _handle := 0
var _is_ticking := false
## By number: each task that has been made, and the variables of each that is yet to be made again.
var _tasks := {}
var _carried := {}
var _task_count := 0
## Those up to this number are from before a reset.
var _last_stale_task := 0
var _is_restoring := false


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			if _handle:
				_set_first_nodes(true)
			_start()
			_follow_pause()
		NOTIFICATION_EXIT_TREE:
			_stop_if_being_freed()
			_set_ticking(false)
		NOTIFICATION_ENTER_TREE, NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			_follow_pause()
		NOTIFICATION_PREDELETE when not GraftWorld._is_quitting():
			_stop()


func set_tree(path: String) -> void:
	if _handle and path.is_empty():
		_stop()
	elif _handle:
		var loaded := world._tree_at(path)
		if not loaded or _native.set_tree(_handle, loaded) != true:
			return
		_begin_afresh()
	tree = path
	if is_node_ready() and not _is_restoring:
		_start()


## Ticks this agent alone. Its mode must be manual, and it must have been given no world.
func tick(delta: float) -> void:
	if _start() and world.get_parent() != self:
		push_error("Graft: %s is ticked by its world, so it cannot be ticked by hand" % name)
	elif _handle:
		world.tick(delta)


## One of the top file's keys, a shared key or a global. A node that has been freed reads as null.
func get_key(key: StringName) -> Variant:
	return _native.get_key(_handle, key) if _start() else null


func set_key(key: StringName, value: Variant) -> bool:
	return _start() and _native.set_key(_handle, key, value) == true


## The event is visible throughout the agent's next tick. [param data] has its fields.
func send(event: StringName, data := {}) -> bool:
	return _start() and _native.send(_handle, event, data) == true


## Halts the tree, and puts its keys and its tasks' variables back to how they began.
func reset() -> void:
	if _handle and _native.reset(_handle) == true:
		_begin_afresh()


## What the root last returned, or -1 before its first tick.
func get_status() -> int:
	return type_convert(_native.status(_handle), TYPE_INT) if _handle else -1


## The current state of each running machine, outer ones first.
func get_states() -> Array:
	return type_convert(_native.states(_handle), TYPE_ARRAY) if _handle else []


## The types of the running leaves, in tree order.
func get_running_actions() -> Array:
	return type_convert(_native.running(_handle), TYPE_ARRAY) if _handle else []


## Its own keys and what it is doing, without the globals. It is empty if it cannot be made.
func save() -> PackedByteArray:
	return GraftSave.write(world, self) if _start() else PackedByteArray()


## It takes any agent's save. If it returns false, nothing has changed.
func load_save(bytes: PackedByteArray) -> bool:
	var saved := GraftSave.read(bytes, _joined_world())
	return saved != null and saved.load_agent(self)


## The address of the debugger's page for this agent.
func get_debugger_url() -> String:
	return world.get_debugger_url(self) if _start() else ""


static func _is_being_freed(node: Node) -> bool:
	return node != null and (node.is_queued_for_deletion() or _is_being_freed(node.get_parent()))


func _may_change(property: String) -> bool:
	if _handle:
		push_error("Graft: the %s of %s cannot change, since the agent has started" % [property, name])
	return not _handle


func _joined_world() -> GraftWorld:
	if not is_instance_valid(world):
		_let_go()
		if update_mode == GraftWorld.UpdateMode.MANUAL:
			world = GraftWorld.new()
			world.update_mode = update_mode
			add_child(world, false, INTERNAL_MODE_BACK)
		else:
			world = GraftWorld.shared(update_mode)
	if not actor and not _handle:
		actor = get_parent()
	return world


## Returns whether it has started, now or before.
func _start() -> bool:
	# An actor that has been freed is still an object, whereas none was set for null.
	var has_actor := is_instance_valid(actor) if typeof(actor) == TYPE_OBJECT else get_parent() != null
	if _handle or tree.is_empty() or not has_actor or _is_being_freed(self):
		return _handle != 0
	var loaded := _joined_world()._tree_at(tree)
	if not loaded:
		if not world._files_changed.is_connected(_start):
			world._files_changed.connect(_start, CONNECT_ONE_SHOT | CONNECT_DEFERRED)
		return false
	var handle: Variant = world._native.spawn(loaded, self, actor, random_seed if random_seed != -1 else randi())
	if handle != null:
		_adopt(handle)
		_tasks = {}
		_carried = {}
		_set_first_keys()
	return _handle != 0


## Makes this node stand for the world's agent with that handle.
func _adopt(handle: int) -> void:
	_native = world._native
	_handle = handle
	world._agents[handle] = self
	if not actor.tree_exiting.is_connected(_stop_if_being_freed):
		actor.tree_exiting.connect(_stop_if_being_freed)
	_apply_settings()
	_native.set_paused(handle, true)
	_follow_pause()


## Takes a saved agent's settings, while it has no handle.
func _restore(saved: Dictionary) -> void:
	_is_restoring = true
	tree = saved.tree
	_is_restoring = false
	group = saved.group
	time_scale = saved.time_scale
	_task_count = saved.task_count
	_last_stale_task = 0
	_tasks = {}
	_carried = {}


## This is the last moment at which a halt can still use the scene.
func _stop_if_being_freed() -> void:
	if _is_being_freed(self) or (is_instance_valid(actor) and _is_being_freed(actor)):
		_stop()


func _stop() -> void:
	if _handle and is_instance_valid(world):
		_native.remove(_handle)
	_let_go()


## It tells the world's agent nothing, since that is gone.
func _let_go() -> void:
	if is_instance_valid(world):
		world._agents.erase(_handle)
		world._ticking_count -= 1 if _is_ticking else 0
	_is_ticking = false
	_handle = 0


## From a task, a reset applies after the tick, so its old tasks are still needed until then.
func _begin_afresh() -> void:
	_last_stale_task = _task_count
	_native.drop_conditions(_handle)
	_drop_stale_tasks.call_deferred()
	_set_first_keys()


func _set_first_keys() -> void:
	for key in keys:
		if keys[key] is not NodePath:
			set_key(key, keys[key])
	if is_node_ready() and is_inside_tree():
		_set_first_nodes()


## Only in the scene can a path be followed. A key that has been given a node meanwhile keeps it.
func _set_first_nodes(only_if_null := false) -> void:
	for key in keys:
		if keys[key] is NodePath and not (only_if_null and get_key(key) != null):
			if not has_node(keys[key]):
				push_warning('Graft: there is no node at %s, for the key "%s"' % [keys[key], key])
			set_key(key, get_node_or_null(keys[key]))


func _drop_stale_tasks() -> void:
	_native.drop_tasks(_handle, _last_stale_task)
	for number: int in _tasks.keys() + _carried.keys():
		if number <= _last_stale_task:
			_tasks.erase(number)
			_carried.erase(number)


func _apply_settings() -> void:
	if _handle and group and world.get_parent() == self:
		push_warning("Graft: %s has a world of its own, so it is alone in its group" % name)
	if _handle:
		_native.set_group(_handle, GraftWorld._group_id(group))
		_native.set_time_scale(_handle, time_scale)


func _follow_pause() -> void:
	_set_ticking(active and is_inside_tree() and can_process())


func _set_ticking(is_ticking: bool) -> void:
	if _handle and is_instance_valid(world) and is_ticking != _is_ticking:
		_is_ticking = is_ticking
		world._ticking_count += 1 if is_ticking else -1
		_native.set_paused(_handle, not is_ticking)


## [param number] is null for a condition, and else 0 unless the node has had a task before.
func _make_task(script: Script, number: Variant) -> GraftTask:
	var task: GraftTask = script.call(&"new")
	task.actor = actor
	task.agent = self
	task._native = _native
	if number == 0:
		_task_count += 1
		number = _task_count
	if number != null:
		task._number = number
		task._carried = _carried.get(number, {})
		_carried.erase(number)
		_tasks[number] = task
	return task
