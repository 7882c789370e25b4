extends GraftCondition

const Target := preload("target.gd")
const DESCRIPTION := "Tests one of Godot's expressions. Its inputs are the other params."
const Evaluator := preload("evaluator.gd")
const TAKES_OTHER_PARAMS := true

@export_storage var node: Variant = "."
@export var expression := ""


func _check() -> bool:
	var object := Target.find_with(self, node, &"")
	return object and Evaluator.work_out(self, expression, Evaluator.inputs_of(self, expression), object) == [true]
