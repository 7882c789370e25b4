@tool
extends EditorPlugin
## Adds two items to the Tools menu, and the tree files to each export.

const TreeExporter := preload("tree_exporter.gd")
const EDIT_ITEM := "Edit Graft's Trees"
const WRITE_ITEM := "Write graft.nodes.json"

var _exporter := TreeExporter.new()


func _enter_tree() -> void:
	var folders := GraftTaskTypes.FOLDERS_SETTING
	if not ProjectSettings.has_setting(folders):
		ProjectSettings.set_setting(folders, GraftTaskTypes.DEFAULT_FOLDERS)
	ProjectSettings.set_initial_value(folders, GraftTaskTypes.DEFAULT_FOLDERS)
	add_export_plugin(_exporter)
	add_tool_menu_item(EDIT_ITEM, func() -> void: OS.shell_open(start_editor()))
	add_tool_menu_item(WRITE_ITEM, write_nodes_file)


func _exit_tree() -> void:
	remove_tool_menu_item(WRITE_ITEM)
	remove_tool_menu_item(EDIT_ITEM)
	remove_export_plugin(_exporter)


## Returns the page's address. A page that is open goes on working, with the tasks that it began with.
func start_editor() -> String:
	var world := GraftWorld.new()
	add_child(world)
	return world.get_debugger_url()


func write_nodes_file() -> void:
	var world := GraftWorld.new()
	var text := world.get_nodes_json()
	world.free()
	var file := FileAccess.open("res://graft.nodes.json", FileAccess.WRITE)
	if not file or not file.store_string(text):
		push_error("Graft: cannot write res://graft.nodes.json")
