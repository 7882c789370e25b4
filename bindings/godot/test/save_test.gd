extends "case.gd"


func counting() -> Dictionary:
	var count := func(task):
		notes.append("%d%s" % [task.ticks, task.kept.of[0].name if task.kept else ""])
		task.kept = {"of": [task.get_key(&"foe")]}
		return GraftTask.RUNNING
	return {"globals": {"day": {"type": "int"}}, "blackboard": {"foe": {"type": "entity"}}, "root": doing("count", count)}


func foe() -> Node:
	var made := Node.new()
	made.name = "Foe"
	add_child(made)
	return made


func test_a_world_loads_into_new_nodes_at_the_same_paths() -> void:
	var agent := spawn(counting())
	var path := agent.tree
	agent.set_key(&"foe", foe())
	world.set_key(&"day", 3)
	tick()
	var bytes := world.save()
	for child in get_children():
		child.free()
	world = GraftWorld.new()
	world.update_mode = GraftWorld.UpdateMode.MANUAL
	add_child(world)
	_files = 0
	agent = spawn(path)
	var new_foe := foe()
	var newcomer := spawn(doing("new", func(_task): return GraftTask.RUNNING))
	equal(world.load_save(bytes), true)
	equal(world.load_save(world.save()), true)
	noted()
	equal([tick(), agent.get_key(&"foe"), world.get_key(&"day")], ["2Foe +new", new_foe, 3])
	equal(newcomer.get_status(), GraftTask.RUNNING)


func test_one_agent_loads_into_another() -> void:
	var agent := spawn(counting(), {"group": &"red"})
	agent.set_key(&"foe", agent.actor)
	var other := spawn(doing("other", func(_task): return GraftTask.RUNNING))
	tick()
	equal(other.load_save(agent.save()), true)
	agent.active = false
	equal([tick(), other.get_key(&"foe"), other.tree, other.group], ["-other 2Actor2", other.actor, agent.tree, &"red"])


func test_a_load_halts_what_was_running_and_a_save_leaves_out_the_dying() -> void:
	spawn(doing("walk", func(_task): return GraftTask.RUNNING))
	var dying := spawn(node("AlwaysRunning"))
	dying.actor.queue_free()
	var bytes := world.save()
	await frames(1)
	equal(tick(), "+walk")
	equal([world.load_save(bytes), tick()], [true, "-walk +walk"])


func test_an_await_starts_again_after_a_load() -> void:
	var agent := spawn(node("AwaitTwice"))
	tick()
	world.load_save(world.save())
	tick()
	agent.actor.renamed.emit()
	equal(noted(), "first2")


func test_a_bad_save_changes_nothing() -> void:
	var agent := spawn(counting())
	agent.set_key(&"foe", foe())
	var doomed := spawn(node("AlwaysRunning"))
	tick()
	var bytes := world.save()
	doomed.actor.free()
	for bad in [PackedByteArray(), bytes.slice(0, -1), "text".to_utf8_buffer()]:
		equal(world.load_save(bad), false)
		expect_error("cut off or damaged")
	equal(world.load_save(bytes), false)
	expect_error("Actor2/Agent")
	equal(agent.load_save(bytes), false)
	expect_error("save of a world")
	equal(tick(), "2Foe")


func test_what_a_save_cannot_hold_is_told() -> void:
	var agent := spawn(doing("keep", func(task): task.kept = RefCounted.new(); return GraftTask.RUNNING))
	tick()
	agent.save()
	expect_error('"kept" is not saved')
