extends "case.gd"

## Its tree gives an entity by number, which no node has.
const UNFIT := "new-target-restarts.scenario.json"
const SOURCES := {
	"actions": """extends GraftAction
const TAKES_OTHER_PARAMS := true
var ticks := 0
func _enter(): ticks = 0
func _halt(): agent.get_meta(&"calls").append("-NAME")
func _tick(_delta):
	var script = agent.get_meta(&"scripts").NAME
	var status = script[mini(ticks, script.size() - 1)] if script is Array else script
	agent.get_meta(&"calls").append(("" if ticks else "+") + "NAME=" + status)
	ticks += 1
	return Status[status.to_upper()]""",
	"conditions": """extends GraftCondition
const TAKES_OTHER_PARAMS := true
func _check():
	agent.get_meta(&"calls").append("NAME=%s" % agent.get_meta(&"scripts").NAME)
	return agent.get_meta(&"scripts").NAME""",
	"services": """extends GraftService
const TAKES_OTHER_PARAMS := true
func _run(_delta):
	agent.get_meta(&"calls").append("@NAME")
	var writes = agent.get_meta(&"scripts").NAME
	for key in writes: set_key(key, agent.get_meta(&"case").like(get_key(key), writes[key]))""",
}

var agents: Array[GraftAgent] = []
var folder := ""


## A scenario's value, as the type of [param sample] has it. The entity n is the nth actor.
func like(sample: Variant, value: Variant) -> Variant:
	if sample is Vector3:
		return Vector3(value[0], value[1], value[2])
	if sample == null or sample is Node:
		while value > agents.size() + world.get_child_count():
			world.add_child(Node.new())
		var actors := [null] + agents.map(func(agent): return agent.actor) + world.get_children()
		return actors[int(value)]
	if value is Array:
		return value.map(func(item): return like(Vector3(), item) if item is Array else item)
	return type_convert(value, typeof(sample))


func apply(step: Dictionary, chosen: Array) -> void:
	for agent in chosen:
		for kind in SOURCES:
			agent.get_meta(&"scripts").merge(step.get(kind, {}), true)
	for path in step.get("reload", {}):
		write(folder.path_join(path), step.reload[path])
	if "reload" in step:
		world.reload()
	for agent in chosen if step.get("reset") else []:
		agent.reset()
	if step.get("restore"):
		# The addon halts the old agents first, which a scenario's restore does not.
		var calls := agents.map(func(agent): return agent.get_meta(&"calls").duplicate())
		equal(world.load_save(world.save()), true)
		for index in agents.size():
			agents[index].set_meta(&"calls", calls[index])
	for agent in chosen:
		for key in step.get("set", {}):
			agent.set_key(key, like(agent.get_key(key), step["set"][key]))
		for event in step.get("send", []):
			agent.send(event if event is String else event.event, {} if event is String else data_of(event))


func data_of(event: Dictionary) -> Dictionary:
	var samples := {"int": 0, "float": 0.0, "entity": null, "vec3": Vector3(), "string": "", "bool": false}
	var types = JSON.parse_string(FileAccess.get_file_as_string(agents[0].tree)).events[event.event].data
	var data := {}
	for field in event.get("data", {}):
		data[field] = like(samples[types[field]], event.data[field])
	return data


func differences(agent: GraftAgent, expected: Dictionary, trace: Array) -> Array:
	var seen := {
		"trace": trace,
		"status": GraftTask.Status.keys()[agent.get_status()].to_lower(),
		"running": agent.get_running_actions().filter(func(type): return type in agent.get_meta(&"scripts")),
		"states": agent.get_states(),
	}
	var found := seen.keys().filter(func(what): return what in expected and seen[what] != expected[what])
	for key in expected.get("values", {}):
		if agent.get_key(key) != like(agent.get_key(key), expected.values[key]):
			found.append(key)
	return found


func start(scenario: Dictionary) -> void:
	world = GraftWorld.new()
	for kind in SOURCES:
		for type in scenario.get(kind, {}):
			var script := GDScript.new()
			script.source_code = SOURCES[kind].replace("NAME", type) + '\nconst TYPE_NAME := "%s"' % type
			script.resource_path = "res://test/made/%d.gd" % script.get_instance_id()
			script.reload()
			world.more_tasks.append(script)
	for path in scenario.files:
		write(folder.path_join(path), scenario.files[path])
	agents.clear()
	for index in scenario.get("agents", [""]).size():
		var group := &"all" if "agents" in scenario else &""
		var agent := spawn(folder.path_join(scenario.tree), {"group": group, "random_seed": int(scenario.get("seed", 0)) + index})
		agent.set_meta(&"scripts", {})
		agent.set_meta(&"calls", [])
		agent.set_meta(&"case", self)
		agents.append(agent)
	apply(scenario, agents)


## Gives what was not as expected.
func play(scenario: Dictionary) -> Array:
	start(scenario)
	var names: Array = scenario.get("agents", [""])
	var dt: float = scenario.get("dt", 0.1)
	var found := []
	for step in scenario.steps:
		var chosen := [agents[names.find(step.agent)]] if "agent" in step else agents
		apply(step, chosen)
		dt = step.get("dt", dt)
		var traces := agents.map(func(_agent): return [])
		for turn in int(step.get("ticks", 1)):
			world.tick(dt)
			for index in agents.size():
				var status: String = GraftTask.Status.keys()[agents[index].get_status()].to_lower()
				traces[index].append(" ".join(agents[index].get_meta(&"calls") + ["=>", status]))
				agents[index].get_meta(&"calls").clear()
		found += differences(chosen[0], step.get("expect", {}), traces[agents.find(chosen[0])])
		for named in step.get("expect", {}).get("agents", {}):
			found += differences(agents[names.find(named)], step.expect.agents[named], traces[names.find(named)])
	for agent in agents:
		agent.actor.free()
	world.free()
	return found


func files_in(parent: String) -> Array:
	var paths := Array(DirAccess.get_files_at(parent)).map(func(file): return parent.path_join(file))
	for below in DirAccess.get_directories_at(parent):
		paths += files_in(parent.path_join(below))
	return paths.filter(func(path): return path.ends_with(".scenario.json") and path.get_file() != UNFIT)


func test_the_conformance_scenarios_pass() -> void:
	var failed := {}
	var count := 0
	for path in files_in("res://test/conformance"):
		count += 1
		folder = "user://conformance/%d" % count
		var found := play(JSON.parse_string(FileAccess.get_file_as_string(path)))
		if found:
			failed[path] = found
	# Many of them are about what Graft warns of or refuses.
	errors.clear()
	equal([count > 150, failed], [true, {}])
