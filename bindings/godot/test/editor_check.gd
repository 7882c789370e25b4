@tool
extends EditorPlugin
## Uses the addon's menu items inside Godot's editor.


func _enter_tree() -> void:
	await get_tree().process_frame
	for plugin in get_parent().get_children():
		if plugin.has_method("write_nodes_file"):
			plugin.write_nodes_file()
			print("The editor is at ", plugin.start_editor())
	get_tree().quit()
