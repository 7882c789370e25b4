extends "case.gd"
## The files in res://test/stored are those of tests/releases/2.0/godot.


func test_a_save_of_release_2_0_loads() -> void:
	var agent := spawn(doing("count", func(task): notes.append("%d %s" % [task.ticks, task.kept]); return GraftTask.RUNNING))
	equal(agent.load_save(FileAccess.get_file_as_bytes("res://test/stored/agent.save")), true)
	equal([tick(), agent.get_key(&"place"), agent.get_key(&"foe")], ["3 [(1.0, 2.0)]", Vector2(3, 4), agent.actor])
