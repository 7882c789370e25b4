@tool
class_name GraftWorld
extends Node
## Ticks agents together. They share its globals, its groups and its debugger.
##
## A [GraftAgent] that is given no world joins the one that [method shared] gives for its mode.

## An edit has been applied to the running agents, or refused because it has errors.
signal reloaded(summary: String, was_refused: bool)

## An agent whose tree did not load tries again then.
signal _files_changed

enum UpdateMode { PHYSICS, IDLE, MANUAL }

const POLL_MILLISECONDS := 250

static var _shared := {}

@export var update_mode := UpdateMode.PHYSICS
## In a debug build, edits of tree files reach the running game.
@export var hot_reload := true
## Tasks that have no class_name, and are in none of the project's task folders.
@export var more_tasks: Array[Script] = []

var _native: GraftNative
## Each GraftAgent by its handle.
var _agents := {}
var _ticking_count := 0
var _trees := {}
## What each file held when it was last read.
var _files := {}
var _next_poll := 0
var _has_debugger := false
## Of the log: 0 for information, 1 for warnings and 2 for errors.
var _least_level := 0


## The world of all agents with that mode that are given no other.
static func shared(mode := UpdateMode.PHYSICS) -> GraftWorld:
	if not is_instance_valid(_shared.get(mode)):
		var world := GraftWorld.new()
		var mode_name: String = UpdateMode.keys()[mode]
		world.name = "GraftWorld" + mode_name.capitalize()
		world.update_mode = mode
		(Engine.get_main_loop() as SceneTree).root.add_child.call_deferred(world)
		_shared[mode] = world
	return _shared[mode]


func _init() -> void:
	# Each agent is paused by its own process mode.
	process_mode = Node.PROCESS_MODE_ALWAYS


func _physics_process(delta: float) -> void:
	if update_mode == UpdateMode.PHYSICS and _ticking_count > 0:
		tick(delta)


func _process(delta: float) -> void:
	if hot_reload and OS.is_debug_build() and Time.get_ticks_msec() >= _next_poll:
		_next_poll = Time.get_ticks_msec() + POLL_MILLISECONDS
		if _files.keys().any(_has_changed):
			reload()
	if update_mode == UpdateMode.IDLE and _ticking_count > 0:
		tick(delta)
	if _has_debugger:
		_native.serve_debugger()


func _notification(what: int) -> void:
	# When the game quits, the actors are past being halted.
	if what == NOTIFICATION_PREDELETE and _native:
		_native.stop(not _is_quitting())


## Ticks each agent that is not paused. Call it if the mode is manual.
func tick(delta: float) -> void:
	_started().tick(delta)


## Reads every tree file again, and returns whether all of them could be applied.
func reload() -> bool:
	for path: String in _files:
		_files[path] = _contents_of(path)
	var is_whole: bool = _started().reload() == true
	for path: String in _trees.keys():
		if not _trees[path]:
			_trees.erase(path)
	_files_changed.emit()
	return is_whole


## A global, or with [param group] one of that group's shared keys.
func get_key(key: StringName, group := &"") -> Variant:
	return _started().get_group_key(_group_id(group), key)


func set_key(key: StringName, value: Variant, group := &"") -> bool:
	return _started().set_group_key(_group_id(group), key, value) == true


func send_to_group(group: StringName, event: StringName, data := {}) -> bool:
	return _started().send_to_group(_group_id(group), event, data) == true


## The clock, the keys, and what each agent is doing. It is empty if it cannot be made.
func save() -> PackedByteArray:
	return GraftSave.write(self, null)


## Each saved agent must be in the scene, at the same path. If it returns false, nothing has changed.
func load_save(bytes: PackedByteArray) -> bool:
	var saved := GraftSave.read(bytes, self)
	return saved != null and saved.load_world()


## Starts the debugger if need be. Run from Godot's editor, its page can also edit the project's trees.
func get_debugger_url(agent: GraftAgent = null) -> String:
	if not _has_debugger:
		var folder := ProjectSettings.globalize_path("res://") if OS.has_feature("editor") else ""
		_has_debugger = _started().start_debugger(folder) == true
	return _native.debugger_url(agent._handle if agent else 0) if _has_debugger else ""


## The text of graft.nodes.json, which tells the [code]graft[/code] program about the game's tasks.
func get_nodes_json() -> String:
	return _started().nodes_json()


static func _is_quitting() -> bool:
	var scene := Engine.get_main_loop() as SceneTree
	return not scene or not scene.root or not scene.root.is_inside_tree()


static func _group_id(group: StringName) -> int:
	return 0 if group.is_empty() else group.md5_buffer().decode_s64(0)


func _started() -> GraftNative:
	if not _native:
		_native = GraftNative.new()
		_native.start(self, GraftTaskTypes.describe_all(more_tasks))
	return _native


## It is 0 if the file has errors.
func _tree_at(path: String) -> int:
	if not _trees.has(path):
		_trees[path] = type_convert(_started().load_tree(ResourceUID.ensure_path(path)), TYPE_INT)
	return _trees[path]


func _has_changed(path: String) -> bool:
	return [_contents_of(path)] != [_files[path]]


## The file's bytes, or why it cannot be read.
static func _contents_of(path: String) -> Variant:
	var file := FileAccess.open(path, FileAccess.READ)
	if not file:
		return error_string(FileAccess.get_open_error()).to_lower()
	# Graft refuses a file that is longer than 16 MiB.
	return file.get_buffer(mini(file.get_length(), (16 << 20) + 1))


func _read_file(path: String) -> Variant:
	_files[path] = _contents_of(path)
	return _files[path]


func _on_reload(summary: String, was_refused: bool) -> void:
	print("Graft: ", summary)
	reloaded.emit.call_deferred(summary, was_refused)


func _log(level: int, line: String) -> void:
	var writers: Array[Callable] = [print, push_warning, push_error]
	if level >= _least_level:
		writers[level].call(line)


func _refused(message: String) -> void:
	push_error("Graft: ", message)
