@tool
class_name GraftTaskTypes
## Finds the scripts that are node types, and describes them to Graft.

## The values of the C API's enums.
enum Kind { ACTION, CONDITION, SERVICE, DECORATOR, COMPOSITE }
enum Form { VALUE, LITERAL, OUTPUT }

## The project setting that lists folders of tasks, which need no class_name there.
const FOLDERS_SETTING := "graft/task_folders"
const DEFAULT_FOLDERS: PackedStringArray = ["res://ai/tasks"]
const BASES := {
	&"GraftAction": Kind.ACTION,
	&"GraftCondition": Kind.CONDITION,
	&"GraftService": Kind.SERVICE,
	&"GraftDecorator": Kind.DECORATOR,
	&"GraftComposite": Kind.COMPOSITE,
}
## GraftTask's own variables, which come first in every task.
const BASE_VARIABLES: Array[StringName] = [
	&"actor", &"agent", &"_native", &"_number", &"_carried", &"_coroutine", &"_has_answer", &"_answer"
]
const KEY_TYPES := {
	TYPE_BOOL: "bool",
	TYPE_INT: "int",
	TYPE_FLOAT: "float",
	TYPE_STRING: "string",
	TYPE_STRING_NAME: "string",
	TYPE_NODE_PATH: "string",
	TYPE_VECTOR2: "Vector2",
	TYPE_VECTOR2I: "Vector2i",
	TYPE_RECT2: "Rect2",
	TYPE_VECTOR3: "vec3",
	TYPE_VECTOR3I: "Vector3i",
	TYPE_VECTOR4: "Vector4",
	TYPE_QUATERNION: "Quaternion",
	TYPE_COLOR: "Color",
	TYPE_OBJECT: "entity",
	TYPE_PACKED_BYTE_ARRAY: "int[]",
	TYPE_PACKED_INT32_ARRAY: "int[]",
	TYPE_PACKED_INT64_ARRAY: "int[]",
	TYPE_PACKED_FLOAT32_ARRAY: "float[]",
	TYPE_PACKED_FLOAT64_ARRAY: "float[]",
	TYPE_PACKED_STRING_ARRAY: "string[]",
	TYPE_PACKED_VECTOR2_ARRAY: "Vector2[]",
	TYPE_PACKED_VECTOR3_ARRAY: "vec3[]",
	TYPE_PACKED_COLOR_ARRAY: "Color[]",
	TYPE_PACKED_VECTOR4_ARRAY: "Vector4[]",
}


## One dictionary for each type. Those given hide the project's of the same name, and these the addon's.
static func describe_all(given: Array[Script]) -> Array[Dictionary]:
	var of_project := _global_tasks()
	for folder: String in ProjectSettings.get_setting(FOLDERS_SETTING, DEFAULT_FOLDERS):
		of_project.append_array(_scripts_in(folder).filter(func(script: Script) -> bool: return script not in of_project))
	var of_addon := _scripts_in((GraftTaskTypes as Script).resource_path.get_base_dir().path_join("tasks"))
	var described: Array[Dictionary] = []
	for scripts: Array[Script] in [given, of_project, of_addon]:
		var taken := described.map(func(type: Dictionary) -> String: return type.name)
		for script in scripts:
			if _is_task(script) and _name_of(script) not in taken:
				described.append(_describe(script))
	return described


## The params of a task, or its other variables.
static func properties_of(task: GraftTask, are_params: bool) -> Array[Dictionary]:
	var script: Script = task.get_script()
	var found: Array[Dictionary] = []
	for property in script.get_script_property_list():
		var usage: int = property.usage
		var is_own: bool = usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.name not in BASE_VARIABLES
		if is_own and (usage & PROPERTY_USAGE_STORAGE != 0) == are_params:
			found.append(property)
	return found


static func holds_resources(list: Variant) -> bool:
	var array: Array = list
	var item_class := array.get_typed_class_name()
	return not item_class.is_empty() and ClassDB.is_parent_class(item_class, &"Resource")


static func _global_tasks() -> Array[Script]:
	var classes := {}
	for global in ProjectSettings.get_global_class_list():
		classes[global["class"]] = global
	var scripts: Array[Script] = []
	for global: Dictionary in classes.values():
		var base: StringName = global.base
		while classes.has(base) and not BASES.has(base):
			base = classes[base].base
		if BASES.has(base):
			var path: String = global.path
			scripts.append(load(path))
	return scripts


## Unlike DirAccess, ResourceLoader lists an exported game's scripts under their own names.
static func _scripts_in(folder: String) -> Array[Script]:
	var scripts: Array[Script] = []
	for entry in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			scripts.append_array(_scripts_in(folder.path_join(entry)))
		elif entry.ends_with(".gd"):
			scripts.append(load(folder.path_join(entry)))
	return scripts


## It is -1 for a script that is no task.
static func _kind_of(script: Script) -> int:
	while script and not BASES.has(script.get_global_name()):
		script = script.get_base_script()
	return BASES[script.get_global_name()] if script else -1


static func _is_task(script: Script) -> bool:
	return _kind_of(script) != -1 and not script.is_abstract()


static func _name_of(script: Script) -> String:
	var own_name: String = script.get_script_constant_map().get("TYPE_NAME", script.get_global_name())
	return own_name if own_name else script.resource_path.get_file().get_basename().to_pascal_case()


static func _describe(script: Script) -> Dictionary:
	var sample: GraftTask = script.call(&"new")
	var outputs: Array = _constant(sample, &"OUTPUTS", [])
	var inputs: Array[Dictionary] = []
	var written: Array[Dictionary] = []
	for property in properties_of(sample, true):
		var is_output: bool = property.name in outputs
		(written if is_output else inputs).append(_describe_param(sample, property, is_output))
	var methods := script.get_script_method_list().map(
		func(method: Dictionary) -> String: return method.name
	)
	return {
		"name": _name_of(script),
		"path": script.resource_path,
		"script": script,
		"kind": _kind_of(script),
		"description": _constant(sample, &"DESCRIPTION", ""),
		"takes_other_params": _constant(sample, &"TAKES_OTHER_PARAMS", false),
		# Outputs come last, or one of any type would give its type to the inputs after it.
		"params": inputs + written,
		"has_enter": methods.count("_enter") > 1,
		"has_exit": methods.count("_exit") > 1,
	}


static func _constant(task: GraftTask, constant: StringName, otherwise: Variant) -> Variant:
	return task.get(constant) if constant in task else otherwise


static func _describe_param(sample: GraftTask, property: Dictionary, is_output: bool) -> Dictionary:
	var variable: StringName = property.name
	var first: Variant = sample.get(variable)
	var type := _key_type_of(property, first)
	var param := {"name": variable, "type": type, "form": Form.OUTPUT if is_output else Form.VALUE}
	param.is_converted = first is Array or type.is_empty()
	if type.is_empty() or (first is Array and holds_resources(first)):
		# Text that is loaded or parsed must come from the tree's file, and never from a save.
		param.merge({"type": type if type else "string", "form": Form.LITERAL}, true)
	elif not is_output and type != "any":
		param.default = first
	if property.hint == PROPERTY_HINT_RANGE and not is_output:
		var hint: String = property.hint_string
		var words := hint.split(",")
		if "or_less" not in hint:
			param.min = words[0].to_float()
		if "or_greater" not in hint:
			param.max = words[1].to_float()
	return param


## It is empty for a resource, and for any other type that no key can hold.
static func _key_type_of(property: Dictionary, first: Variant) -> String:
	if first is Array:
		var list: Array = first
		var item_type: String = KEY_TYPES.get(list.get_typed_builtin(), "[]")
		if holds_resources(list):
			return "string[]"
		return "" if item_type.ends_with("[]") else item_type + "[]"
	if property.type == TYPE_NIL:
		return "any"
	return "" if property.hint == PROPERTY_HINT_RESOURCE_TYPE else KEY_TYPES.get(property.type, "")
