extends SceneTree
## Plays the demo until its guard chases. With "serve", it then prints the debugger's address, and plays on.


func _initialize() -> void:
	var yard: Node = load("res://demo/yard.tscn").instantiate()
	root.add_child(yard)
	yard.get_node("Player").position = yard.get_node("Guard").position + Vector2(100, 0)
	var agent: Node = yard.get_node("Guard/GraftAgent")
	print("The guard is in ", (await agent.state_changed)[0][0])
	if "serve" in OS.get_cmdline_user_args():
		print(agent.get_debugger_url())
	else:
		quit()
