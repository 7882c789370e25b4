extends "case.gd"

const SAMPLES := {
	"bool": true,
	"int": 1 << 60,
	"float": 0.1,
	"string": "naïve 世界",
	"vec3": Vector3(1, 2, 3),
	"Vector2": Vector2(0.1, 2),
	"Vector2i": Vector2i(-1, 2),
	"Vector3i": Vector3i(1, 2, 3),
	"Vector4": Vector4(1, 2, 3, 4),
	"Rect2": Rect2(1, 2, 3, 4),
	"Quaternion": Quaternion(0, 1, 0, 0),
	"Color": Color.RED,
	"Vector2[]": [Vector2.UP],
	"string[]": ["a", ""],
	"int[]": [],
}


func running(what := "walk") -> Dictionary:
	return doing(what, func(_task): return GraftTask.RUNNING)


func test_keys_hold_variants() -> void:
	for type in SAMPLES:
		var agent := spawn({"blackboard": {"it": {"type": type}}, "root": running()})
		equal(agent.set_key(&"it", SAMPLES[type]), true)
		equal(agent.get_key(&"it"), SAMPLES[type])


func test_a_value_that_does_not_fit_changes_nothing() -> void:
	var agent := spawn({"blackboard": {"n": {"type": "int", "default": 3}}, "root": running()})
	for value in ["3", 2.5, null, Vector2.ONE, [1]]:
		equal(agent.set_key(&"n", value), false)
		expect_error('"n"')
	equal(agent.set_key(&"n", {}), false)
	expect_error("no key can hold")
	equal(agent.get_key(&"m"), null)
	expect_error('"m"')
	equal(agent.get_key(&"n"), 3)


func test_a_freed_node_is_none() -> void:
	var keys := {"foe": {"type": "entity"}, "foes": {"type": "entity[]"}}
	var agent := spawn({"blackboard": keys, "root": node("Check", {"expr": "foe == none && foes[0] == none"})})
	var foe := Node.new()
	agent.set_key(&"foe", foe)
	agent.set_key(&"foes", [foe, self])
	tick()
	equal([agent.get_status(), agent.get_key(&"foe")], [GraftTask.FAILURE, foe])
	foe.free()
	equal([agent.get_key(&"foe"), agent.get_key(&"foes")], [null, [null, self]])
	tick()
	equal(agent.get_status(), GraftTask.SUCCESS)


func test_freeing_an_actor_halts_it() -> void:
	var queued := spawn(running("queued"))
	var freed := spawn(running("freed"))
	tick()
	freed.actor.free()
	queued.actor.queue_free()
	await frames(1)
	equal(tick(), "-freed -queued")


func test_an_agent_ends_with_an_actor_that_is_not_its_parent() -> void:
	var body := Node.new()
	add_child(body)
	var agent := spawn(running(), {"actor": body})
	tick()
	agent.world = GraftWorld.shared()
	expect_error("cannot change")
	body.queue_free()
	await frames(1)
	equal([tick(), agent.get_status()], ["-walk", -1])


func test_a_key_may_be_set_before_the_agent_is_in_the_scene() -> void:
	var keys := {"n": {"type": "int"}, "far": {"type": "entity"}}
	var actor := Node.new()
	var agent := GraftAgent.new()
	agent.world = world
	agent.tree = write("user://trees/early.tree.json", {"blackboard": keys, "root": running()})
	agent.keys = {&"n": 1, &"far": ^"../.."}
	actor.add_child(agent)
	agent.set_key(&"n", 5)
	add_child(actor)
	equal([agent.get_key(&"n"), agent.get_key(&"far")], [5, self])


func test_a_task_may_free_its_own_actor() -> void:
	var die := func(task: GraftTask):
		task.actor.free()
		return GraftTask.SUCCESS
	spawn(node("MemSequence", {}, [doing("die", die), running("haunt")]))
	spawn(running("other"))
	equal(tick(), "+die +other")
	equal(tick(), "")


func test_a_task_may_free_the_world_and_spawn() -> void:
	var agent := spawn(doing("wreck", func(_task): spawn(running()); world.queue_free(); return GraftTask.RUNNING))
	tick()
	await frames(1)
	equal(noted(), "-wreck")
	agent.actor.free()


func test_signals_tell_of_states_and_of_the_end() -> void:
	var states := [
		{"name": "idle", "transitions": [{"event": "Go", "to": "busy"}]},
		{"name": "busy", "transitions": [{"event": "Stop", "finish": "failure"}]},
	]
	var agent := spawn({"type": "StateMachine", "states": states})
	agent.state_changed.connect(func(now, before): notes.append("%s>%s" % ["".join(before), "".join(now)]))
	agent.finished.connect(func(status): notes.append("ended%d" % status))
	equal([tick(), tick()], [">idle", ""])
	agent.send(&"Go")
	equal([tick(), agent.get_states()], ["idle>busy", ["busy"]])
	agent.send(&"Stop")
	equal(tick(), "busy> ended0")
	agent.active = false
	equal(tick(), "")


func test_each_mode_ticks_in_its_own_frame() -> void:
	var agents := {}
	for mode in GraftWorld.UpdateMode:
		var note := func(_task):
			doings[mode + " saw"] = Engine.is_in_physics_frame()
			return GraftTask.SUCCESS
		agents[mode] = spawn(doing(mode, note), {"world": null, "update_mode": GraftWorld.UpdateMode[mode]})
	var bystander := spawn(running(), {"world": null, "update_mode": GraftWorld.UpdateMode.MANUAL})
	await frames(3)
	equal([doings["PHYSICS saw"], doings["IDLE saw"], "MANUAL saw" in doings], [true, false, false])
	agents.MANUAL.tick(0.1)
	equal(["MANUAL saw" in doings, bystander.get_status()], [true, -1])
	agents.IDLE.tick(0.1)
	expect_error("cannot be ticked by hand")


func test_an_agent_by_hand_has_its_own_clock() -> void:
	var settings := {"world": null, "update_mode": GraftWorld.UpdateMode.MANUAL}
	var first := spawn(node("WaitTime", {"seconds": 1}), settings)
	var second := spawn(first.tree, settings)
	first.finished.connect(func(_status): second.tick(0.1))
	first.tick(0.5)
	second.tick(5)
	first.tick(0.5)
	equal(first.get_status(), GraftTask.RUNNING)
	first.tick(0.5)
	equal([first.get_status(), second.get_status()], [GraftTask.SUCCESS, GraftTask.RUNNING])


func test_a_pause_and_a_move_lose_nothing() -> void:
	var agent := spawn(doing("count", func(task): notes.append(str(task.ticks)); return GraftTask.RUNNING))
	equal(tick(), "+count 1")
	get_tree().paused = true
	equal(tick(), "")
	get_tree().paused = false
	remove_child(agent.actor)
	equal(tick(), "")
	add_child(agent.actor)
	agent.actor.reparent(world)
	equal(tick(), "2")


func test_a_reset_starts_keys_and_variables_afresh() -> void:
	var count := doing("count", func(task): notes.append(str(task.ticks)); return GraftTask.RUNNING)
	var first: Dictionary[StringName, Variant] = {&"n": 5, &"me": ^".."}
	var agent := spawn({"blackboard": {"n": {"type": "int"}, "me": {"type": "entity"}}, "root": count}, {"keys": first})
	tick()
	agent.set_key(&"n", 6)
	agent.reset()
	equal([tick(), agent.get_key(&"n"), agent.get_key(&"me")], ["-count +count 1", 5, agent.actor])
	await frames(1)
	equal([tick(), agent._tasks.size()], ["2", 1])


func test_a_group_shares_keys_and_events() -> void:
	var tree := {"shared": {"alarm": {"type": "int"}}, "root": node("HasEvent", {"event": "Go"})}
	var red := spawn(tree, {"group": &"red"})
	var blue := spawn(red.tree, {"group": &"blue"})
	world.set_key(&"alarm", 2, &"red")
	world.send_to_group(&"red", &"Go")
	tick()
	equal([red.get_key(&"alarm"), red.get_status(), blue.get_key(&"alarm"), blue.get_status()], [2, 1, 0, 0])


func test_a_saved_edit_reaches_the_running_action() -> void:
	var sub := write("user://trees/sub.tree.json", {"root": running()})
	spawn({"type": "SubTree", "tree": "sub.tree.json"})
	world.hot_reload = true
	equal(tick(), "+walk")
	write(sub, "{")
	equal((await world.reloaded)[1], true)
	expect_error("sub.tree.json:1")
	write(sub, {"root": node("MemSequence", {}, [running(), running("rest")])})
	equal((await world.reloaded)[1], false)
	equal(tick(), "")


func test_the_demo_chases_a_player_who_comes_near() -> void:
	var yard: Node = load("res://demo/yard.tscn").instantiate()
	add_child(yard)
	await frames(3)
	equal(yard.label.text, "patrol")
	yard.player.position = yard.get_node("Guard").position + Vector2(100, 0)
	await frames(3)
	equal([yard.label.text, yard.agent.get_running_actions()], ["chase", ["Chase"]])
