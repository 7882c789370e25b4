extends "case.gd"


func test_params_have_their_types_and_defaults() -> void:
	spawn(node("Typed"))
	tick()
	equal(doings.seen, [2, 1, &"hi", Vector2(1, 2), [], PackedStringArray(["a"]), null, {}, null])


func test_params_take_literals_keys_and_expressions() -> void:
	var params := {
		"count": {"expr": "3 + 4"},
		"word": "héllo 世界",
		"place": {"x": 3, "y": 4},
		"route": [[1, 2, 3]],
		"names": ["b", "c"],
		"scene": "res://demo/yard.tscn",
		"table": '{"a": Vector2i(1, 2)}',
		"friend": {"expr": "self()"},
	}
	var agent := spawn(node("Typed", params))
	tick()
	var yard := load("res://demo/yard.tscn")
	var names := PackedStringArray(["b", "c"])
	equal(doings.seen, [5, 1, &"héllo 世界", Vector2(3, 4), [Vector3(1, 2, 3)], names, yard, {"a": Vector2i(1, 2)}, agent.actor])


func test_a_tree_with_a_wrong_param_starts_once_it_is_mended() -> void:
	var agent := spawn(node("Typed", {"count": 9}))
	expect_error("from 1 to 5")
	write(agent.tree, {"root": node("Typed", {"count": 4})})
	world.reload()
	await frames(1)
	tick()
	equal(doings.seen[0], 4)


func test_a_node_of_the_wrong_class_fails_the_task() -> void:
	var agent := spawn({"blackboard": {"it": {"type": "entity"}}, "root": node("Typed", {"friend": {"key": "it"}})})
	agent.set_key(&"it", self)
	tick()
	expect_error('"friend" cannot hold')
	equal(agent.get_status(), GraftTask.FAILURE)


func test_what_is_no_status_fails_the_task() -> void:
	var agent := spawn(doing("odd", func(_task): return 7))
	equal(tick(), "+odd -odd")
	expect_error("which is no status")
	equal(agent.get_status(), GraftTask.FAILURE)


func test_an_action_runs_while_it_awaits() -> void:
	var agent := spawn({"blackboard": {"n": {"type": "int"}}, "root": node("AwaitTwice", {"found": {"key": "n"}})})
	tick()
	agent.actor.renamed.emit()
	equal([tick(), agent.get_status()], ["first1", GraftTask.RUNNING])
	agent.actor.renamed.emit()
	equal([tick(), agent.get_status(), agent.get_key(&"n")], ["second1", GraftTask.SUCCESS, 7])


func test_a_halt_cancels_an_await_and_keeps_the_variables() -> void:
	var agent := spawn({"type": "LimitTicks", "params": {"ticks": 1}, "child": node("AwaitTwice")})
	tick()
	tick()
	agent.actor.renamed.emit()
	equal(tick(), "")
	agent.actor.renamed.emit()
	equal([noted(), doings.setups], ["first2", 1])
	tick()
	agent.actor.renamed.emit()
	equal(noted(), "")


func test_an_output_follows_its_key_through_an_await() -> void:
	var agent := spawn({"blackboard": {"n": {"type": "int", "default": 7}}, "root": node("AwaitTwice", {"found": {"key": "n"}})})
	tick()
	agent.set_key(&"n", 1)
	tick()
	agent.actor.renamed.emit()
	agent.actor.renamed.emit()
	tick()
	equal(agent.get_key(&"n"), 7)


func test_a_param_that_an_edit_removes_has_its_default_again() -> void:
	var agent := spawn(node("Typed", {"table": "{1: 2}"}))
	tick()
	write(agent.tree, {"root": node("Typed")})
	world.reload()
	tick()
	equal(doings.seen[7], {})


func test_a_condition_and_a_service_may_await() -> void:
	var root := {"type": "SlowYes", "services": [node("SlowCount", {"total": {"key": "n"}})]}
	var agent := spawn({"blackboard": {"n": {"type": "int"}}, "root": root})
	tick()
	tick()
	equal([agent.get_status(), agent.get_key(&"n")], [GraftTask.FAILURE, 0])
	agent.actor.renamed.emit()
	tick()
	tick()
	equal([agent.get_status(), agent.get_key(&"n")], [GraftTask.SUCCESS, 1])


func test_a_decorator_steers_its_child() -> void:
	spawn({"type": "Twice", "child": doing("hit", func(_task): return GraftTask.SUCCESS)})
	equal(tick(), "+hit +hit")


func test_a_task_sees_its_own_keys_and_events() -> void:
	var look := func(task: GraftTask):
		task.set_key(&"local", task.get_key(&"local") + 1)
		var field = task.get_event_field(&"Hit", &"from")
		doings.seen = [task.get_key(&"local"), task.count_events(&"Hit"), field, task.take_event(&"Hit"), task.count_events(&"Hit")]
		return GraftTask.SUCCESS
	var root := doing("look", look).merged({"blackboard": {"local": {"type": "int", "default": 4}}})
	var agent := spawn({"events": {"Hit": {"data": {"from": "entity", "at": "Vector2", "marks": "float[]"}}}, "root": root})
	equal(agent.send(&"Hit", {"from": self, "at": Vector2.ONE, "marks": [1, 2.5]}), true)
	tick()
	equal(doings.seen, [5, 1, self, true, 0])


func test_nodes_json_lists_the_tasks() -> void:
	var listed: Array = JSON.parse_string(world.get_nodes_json()).nodes
	var typed: Dictionary = listed.filter(func(type): return type.name == "Typed")[0]
	equal(typed.description, "It has a param of each type.")
	equal(typed.params[0], {"name": "count", "type": "int", "default": 2.0, "min": 1.0, "max": 5.0})
	equal(listed.any(func(type): return type.name == "Chase"), true)
