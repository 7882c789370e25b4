class_name GraftSave
## Graft's own save, with what only Godot knows: the paths of nodes, and the variables of tasks.

enum Tag { NODE, RESOURCE, ARRAY, DICTIONARY }

const FORMAT := 1
const SIGNATURE := "Graft for Godot"
const CHECKSUM_BYTES := 16

static var _warned := {}

var _world: GraftWorld
var _graft: PackedByteArray
## By the ids and the handles that they had.
var _paths: Dictionary
var _agents: Dictionary
var _is_world: bool
## The actors, which need not be where they were.
var _stand_ins := {}
## In the save of one agent, paths may start from this.
var _lone_actor: Node


## [param only] is null for the whole world.
static func write(world: GraftWorld, only: GraftAgent) -> PackedByteArray:
	var native := world._started()
	for agent: GraftAgent in [] if only else world._agents.values():
		agent._stop_if_being_freed()
	var paths := {}
	for id: int in native.nodes():
		var node := instance_from_id(id) as Node
		if node and node.is_inside_tree():
			paths[id] = _path_to(node, only.actor if only else null)
	var graft: Variant = native.save(only._handle if only else 0)
	if graft == null:
		return PackedByteArray()
	var agents := {}
	for agent: GraftAgent in [only] if only else world._agents.values():
		agents[agent._handle] = _describe(agent)
	var body := var_to_bytes([FORMAT, graft, paths, agents, only == null])
	return SIGNATURE.to_utf8_buffer() + _checksum(body) + body


## It is null, with an error, unless the bytes are a save.
static func read(bytes: PackedByteArray, world: GraftWorld) -> GraftSave:
	var start := SIGNATURE.length() + CHECKSUM_BYTES
	var body := bytes.slice(start)
	if body.is_empty() or bytes.slice(0, start) != SIGNATURE.to_utf8_buffer() + _checksum(body):
		push_error("Graft: this is not one of its saves, or it is cut off or damaged")
		return null
	var parts: Array = bytes_to_var(body)
	if parts[0] > FORMAT:
		push_error("Graft: this save is from a later release")
		return null
	var save := GraftSave.new()
	save._world = world
	save._graft = parts[1]
	save._paths = parts[2]
	save._agents = parts[3]
	save._is_world = parts[4]
	return save


func load_world() -> bool:
	if not _is_world:
		push_error("Graft: this is the save of one agent, so load it into a GraftAgent")
		return false
	var nodes := {}
	for handle: int in _agents:
		var path: NodePath = _agents[handle].path
		var agent := _node_at(path) as GraftAgent
		# One that was outside the scene tree has no path to be found by.
		if not path.is_empty() and (not agent or agent._joined_world() != _world):
			push_error("Graft: the save has an agent at %s; add that to the scene first" % path)
			return false
		nodes[handle] = agent
		_stand_ins[_agents[handle].actor] = agent.actor if agent else null
	if not _is_loadable():
		return false
	var former := _world._agents.values()
	for agent: GraftAgent in former:
		agent._stop()
	var is_loaded: bool = _world._started().load_world(_graft, self) == true
	for handle: int in nodes if is_loaded else {}:
		var agent: GraftAgent = nodes[handle]
		if agent:
			_hand_over(handle, agent, _agents[handle])
		else:
			push_warning("Graft: an agent that was outside the scene tree is left out of the loaded save")
			_world._native.remove(handle)
	for agent: GraftAgent in former:
		agent._start()
	return is_loaded


func load_agent(agent: GraftAgent) -> bool:
	if _is_world:
		push_error("Graft: this is the save of a world, so load it into a GraftWorld")
		return false
	var saved: Dictionary = _agents.values()[0]
	_stand_ins[saved.actor] = agent.actor
	_lone_actor = agent.actor
	var handle: Variant = _world._started().load_agent(_graft, self, agent.actor)
	if handle == null:
		return false
	agent._stop()
	_hand_over(handle, agent, saved)
	return true


## The node that now stands for the one that had this id.
func node_for(id: int) -> Node:
	if _stand_ins.has(id):
		return _stand_ins[id]
	return _found_at(_paths.get(id, ^""), _lone_actor)


## It is tried in a spare world, so that no agent is halted for a save that is then refused.
func _is_loadable() -> bool:
	var spare := GraftWorld.new()
	spare.more_tasks = _world.more_tasks
	spare._least_level = 2
	var is_loadable: bool = spare._started().load_world(_graft, null) == true
	spare._native.stop(false)
	spare.free()
	return is_loadable


static func _checksum(bytes: PackedByteArray) -> PackedByteArray:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_MD5)
	hashing.update(bytes)
	return hashing.finish()


static func _node_at(path: NodePath) -> Node:
	return (Engine.get_main_loop() as SceneTree).root.get_node_or_null(path)


## A node that is part of the actor is saved as that, so that it fits any other actor.
static func _path_to(node: Node, actor: Node) -> NodePath:
	return actor.get_path_to(node) if actor and (actor == node or actor.is_ancestor_of(node)) else node.get_path()


static func _found_at(path: NodePath, actor: Node) -> Node:
	var node := actor.get_node_or_null(path) if actor and not path.is_absolute() else _node_at(path)
	if not node:
		push_warning("Graft: the save names a node that is not in the scene, so that is null: ", path)
	return node


static func _describe(agent: GraftAgent) -> Dictionary:
	var variables := agent._carried.duplicate()
	for number: int in agent._tasks:
		var task: GraftTask = agent._tasks[number]
		variables[number] = task._variables()
	var tasks := {}
	for number: int in variables:
		tasks[number] = {}
		for variable: StringName in variables[number]:
			var lost: Array[String] = []
			var encoded: Variant = _encode(variables[number][variable], agent.actor, lost)
			if lost.is_empty():
				tasks[number][variable] = encoded
			elif not _warned.has(variable):
				_warned[variable] = true
				push_warning('Graft: a task\'s "%s" is not saved, since it holds %s' % [variable, lost[0]])
	return {
		"path": agent.get_path() if agent.is_inside_tree() else ^"",
		"actor": agent.actor.get_instance_id() if is_instance_valid(agent.actor) else 0,
		"tree": agent.tree,
		"group": agent.group,
		"time_scale": agent.time_scale,
		"task_count": agent._task_count,
		"tasks": tasks,
	}


func _hand_over(handle: int, agent: GraftAgent, saved: Dictionary) -> void:
	agent._restore(saved)
	for number: int in saved.tasks:
		agent._carried[number] = {}
		for variable: StringName in saved.tasks[number]:
			agent._carried[number][variable] = _decode(saved.tasks[number][variable], agent.actor)
	_world._native.attach(handle, agent, agent.actor)
	agent._adopt(handle)


## An array in the result is a tag and what follows from it. [param lost] gets what cannot be saved.
static func _encode(value: Variant, actor: Node, lost: Array[String], depth := 0) -> Variant:
	var encode := _encode.bind(actor, lost, depth + 1)
	if typeof(value) in [TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID] or depth > 64:
		lost.append("a %s" % type_string(typeof(value)))
		return null
	match typeof(value):
		TYPE_ARRAY:
			var items: Array = value
			return [Tag.ARRAY, items.map(encode)]
		TYPE_DICTIONARY:
			var entries: Dictionary = value
			return [Tag.DICTIONARY, entries.keys().map(encode), entries.values().map(encode)]
		TYPE_OBJECT:
			return _encode_object(value, actor, lost) if is_instance_valid(value) else null
	return value


static func _encode_object(value: Variant, actor: Node, lost: Array[String]) -> Variant:
	var object: Object = value
	var node := object as Node
	var resource := object as Resource
	if node and node.is_inside_tree():
		return [Tag.NODE, _path_to(node, actor)]
	if resource and resource.resource_path.begins_with("res://"):
		return [Tag.RESOURCE, resource.resource_path]
	lost.append("a %s that has no path" % object.get_class())
	return null


static func _decode(value: Variant, actor: Node) -> Variant:
	if value is not Array:
		return value
	if value[0] == Tag.NODE:
		return _found_at(value[1], actor)
	if value[0] == Tag.RESOURCE:
		var path := str(value[1]).simplify_path()
		return load(path) if path.begins_with("res://") and ".." not in path else null
	var items: Array = value[1]
	if value[0] == Tag.ARRAY:
		return items.map(_decode.bind(actor))
	var entries := {}
	for index in items.size():
		entries[_decode(items[index], actor)] = _decode(value[2][index], actor)
	return entries
