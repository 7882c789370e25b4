extends GraftAction

const Target := preload("target.gd")
const CONVERTIBLE := [
	[TYPE_BOOL, TYPE_INT, TYPE_FLOAT],
	[TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH],
	[TYPE_VECTOR2, TYPE_VECTOR2I],
	[TYPE_VECTOR3, TYPE_VECTOR3I],
	[TYPE_NIL, TYPE_OBJECT],
]
const DESCRIPTION := "Sets a property."

@export_storage var node: Variant = "."
@export var property := &""
@export var value: Variant


func _tick(_delta: float) -> Status:
	var object := Target.find_with(self, node, property)
	if not object:
		return FAILURE
	var former_type := typeof(object.get(property))
	object.set(property, value)
	# Godot converts some values, and ignores the others that do not fit.
	var is_alike := func(types: Array) -> bool: return former_type in types and typeof(value) in types
	if typeof(object.get(property)) != typeof(value) and not CONVERTIBLE.any(is_alike):
		return fail('"%s" cannot hold %s' % [property, var_to_str(value)])
	return SUCCESS
