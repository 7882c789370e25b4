extends GraftAction

const Target := preload("target.gd")
const DESCRIPTION := "Works out one of Godot's expressions. Its inputs are delta and the other params."
const Evaluator := preload("evaluator.gd")
const TAKES_OTHER_PARAMS := true
const OUTPUTS := [&"result"]

@export_storage var node: Variant = "."
@export var expression := ""
@export var result: Variant


func _tick(delta: float) -> Status:
	var object := Target.find_with(self, node, &"")
	if not object:
		return FAILURE
	var inputs := Evaluator.inputs_of(self, expression).merged({"delta": delta})
	var outcome := Evaluator.work_out(self, expression, inputs, object)
	if outcome.is_empty():
		return FAILURE
	result = outcome[0]
	return SUCCESS
