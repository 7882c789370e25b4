extends GraftCondition

const Target := preload("target.gd")
const DESCRIPTION := "Compares a property with a value, by ==, !=, <, <=, > or >=."
const Evaluator := preload("evaluator.gd")

@export_storage var node: Variant = "."
@export var property := &""
@export var comparison := "=="
@export var value: Variant


func _check() -> bool:
	var object := Target.find_with(self, node, property)
	if comparison not in ["==", "!=", "<", "<=", ">", ">="]:
		fail('"%s" is no comparison' % comparison)
	elif object:
		var inputs := {"left": object.get(property), "right": value}
		return Evaluator.work_out(self, "left %s right" % comparison, inputs, object) == [true]
	return false
