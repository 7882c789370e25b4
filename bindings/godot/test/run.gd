extends SceneTree
## Runs each test_* method of each *_test.gd here, or those whose names hold the word after "--".

const Case := preload("case.gd")


class Errors:
	extends Logger
	var lines: Array[String] = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces) -> void:
		lines.append(code + rationale)


func _initialize() -> void:
	await process_frame
	var errors := Errors.new()
	OS.add_logger(errors)
	var wanted := "".join(OS.get_cmdline_user_args())
	var counts := {true: 0, false: 0}
	for file in ResourceLoader.list_directory("res://test"):
		var script: Script = load("res://test/" + file) if file.ends_with("_test.gd") else Case
		counts[false] += 0 if script.can_instantiate() else 1
		for method in script.get_script_method_list():
			if method.name.begins_with("test_") and (not wanted or wanted in file + method.name):
				errors.lines.clear()
				var case: Case = script.new()
				case.errors = errors.lines
				Case.current = case
				root.add_child(case)
				await case.call(method.name)
				case.queue_free()
				await process_frame
				await process_frame
				counts[errors.lines.is_empty()] += 1
				print("ok     " if errors.lines.is_empty() else "FAILED ", method.name)
	print("%d passed, %d failed" % [counts[true], counts[false]])
	OS.remove_logger(errors)
	quit(0 if counts[true] > 0 and counts[false] == 0 else 1)
