extends Node
## The base of the tests. Any error or warning that a test has not expected fails it.

static var current: Node

var errors: Array[String]
var notes: Array[String] = []
## What the task Do does, by its param "what".
var doings := {}
var world := GraftWorld.new()
var _files := 0


func _init() -> void:
	world.update_mode = GraftWorld.UpdateMode.MANUAL
	world.hot_reload = false
	add_child(world)


func equal(seen: Variant, expected: Variant) -> void:
	if [seen] != [expected]:
		push_error("expected %s, but got %s" % [var_to_str(expected), var_to_str(seen)])


func expect_error(words: String) -> void:
	var others := errors.filter(func(line): return words not in line)
	equal([words, others.size() < errors.size()], [words, true])
	errors.assign(errors.filter(func(line): return words not in line or line.begins_with("expected ")))


func write(path: String, contents: Variant) -> String:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(contents if contents is String else JSON.stringify(contents))
	return path


func node(type: String, params := {}, children := []) -> Dictionary:
	return {"type": type, "params": params}.merged({"children": children} if children else {})


func doing(what: String, tick: Callable) -> Dictionary:
	doings[what] = tick
	return node("Do", {"what": what})


## An agent, below an actor of its own. [param tree] is a path, a file's contents, or a root.
func spawn(tree: Variant, settings := {}) -> GraftAgent:
	_files += 1
	var actor := Node2D.new()
	actor.name = "Actor%d" % _files
	var agent := GraftAgent.new()
	agent.name = "Agent"
	agent.world = world
	if tree is Dictionary:
		tree = write("user://trees/%d_%d.tree.json" % [get_instance_id(), _files], tree if "root" in tree else {"root": tree})
	agent.tree = tree
	for setting in settings:
		agent.set(setting, settings[setting])
	actor.add_child(agent)
	add_child(actor)
	return agent


## Gives what was noted since the last.
func tick(seconds := 0.1) -> String:
	world.tick(seconds)
	return noted()


func noted() -> String:
	var line := " ".join(notes)
	notes.clear()
	return line


func frames(count: int) -> void:
	for frame in count:
		await get_tree().physics_frame
		await get_tree().process_frame
