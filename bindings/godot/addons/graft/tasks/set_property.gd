extends GraftAction

const Target := preload("target.gd")
const DESCRIPTION := "Sets a property."

@export_storage var node: Variant = "."
@export var property := &""
@export var value: Variant


func _tick(_delta: float) -> Status:
	var object := Target.find_with(self, node, property)
	if not object:
		return FAILURE
	object.set(property, value)
	return SUCCESS
