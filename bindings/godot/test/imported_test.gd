extends "case.gd"
## The trees in res://test/imported are what the importer makes of tests/import/samples/godot.


func test_an_imported_tree_runs_on_the_addons_tasks() -> void:
	var actor := Node2D.new()
	var hand := Node.new()
	hand.name = "Hand"
	var player := AnimationPlayer.new()
	player.name = "Player"
	player.add_animation_library(&"", AnimationLibrary.new())
	player.get_animation_library(&"").add_animation(&"wave", Animation.new())
	var agent := GraftAgent.new()
	agent.world = world
	agent.tree = "res://test/imported/puppet.tree.json"
	for child in [hand, player, agent]:
		actor.add_child(child)
	add_child(actor)

	tick(0.25)
	equal([actor.z_index, actor.position, hand.get_meta(&"bits"), hand.get_meta(&"table")], [3, Vector2(1, 2), 2, {"a": Vector2i(1, 2)}])
	equal([agent.get_key(&"word"), agent.get_key(&"bits"), agent.get_key(&"sum")], ["a\"b'", 3, 12.25])
	equal([agent.get_running_actions(), player.get_playing_speed()], [["PlayAnimation"], 2.0])
	tick(0.25)
	equal(agent.get_running_actions(), ["AwaitAnimation"])
	tick(0.25)
	equal([agent.get_status(), player.is_playing()], [GraftTask.SUCCESS, false])


func test_the_importer_lists_the_tasks_as_the_addon_registers_them() -> void:
	var own := {}
	for type in JSON.parse_string(world.get_nodes_json()).nodes:
		own[type.name] = type
	var listed = JSON.parse_string(FileAccess.get_file_as_string("res://test/imported/graft.nodes.json")).nodes
	var supplied = listed.filter(func(type): return "addon supplies" in type.get("description", ""))
	equal(supplied.size(), 9)
	for type in supplied:
		for field in ["kind", "params", "any_params"]:
			equal([type.name, type.get(field)], [type.name, own[type.name].get(field)])


func test_a_task_that_cannot_do_its_work_says_why() -> void:
	var cases := {
		"no node at Absent": node("CallMethod", {"node": "Absent", "method": "free"}),
		'has no "fly"': node("CallMethod", {"method": "fly"}),
		'has no "wings"': node("SetProperty", {"property": "wings", "value": 2}),
		"cannot hold": node("SetProperty", {"property": "position", "value": "Vector2(1, 2)"}),
		"self.get_child()": node("CallMethod", {"method": "get_child"}),
		"no AnimationPlayer": node("PauseAnimation"),
		"no comparison": node("CheckProperty", {"property": "name", "comparison": "~"}),
		"cannot be parsed": node("EvaluateExpression", {"expression": "1 +"}),
		"has failed": node("CheckExpression", {"expression": "wings > 1"}),
	}
	for words in cases:
		var agent := spawn(cases[words])
		tick()
		expect_error(words)
		equal(agent.get_status(), GraftTask.FAILURE)
		agent.active = false
