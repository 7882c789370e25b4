@tool
extends EditorExportPlugin
## No scene depends on a subtree's file, so an export of chosen scenes would leave it out.


func _get_name() -> String:
	return "Graft"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_add_trees_in("res://")


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.ends_with(".tree.json"):
		skip()


func _add_trees_in(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".tree.json"):
			var path := folder.path_join(file)
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	for below in DirAccess.get_directories_at(folder):
		_add_trees_in(folder.path_join(below))
