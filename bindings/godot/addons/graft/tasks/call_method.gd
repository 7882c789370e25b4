extends GraftAction

const Target := preload("target.gd")
const Evaluator := preload("evaluator.gd")
const DESCRIPTION := "Calls a method with those of the arguments that are given."
const OUTPUTS := [&"result"]
## No param can give this, whereas a key that holds no node gives null.
const ABSENT := {}

@export_storage var node: Variant = "."
@export var method := &""
@export var pass_delta := false
@export_storage var arg1: Variant = ABSENT
@export_storage var arg2: Variant = ABSENT
@export_storage var arg3: Variant = ABSENT
@export_storage var arg4: Variant = ABSENT
@export var result: Variant


func _tick(delta: float) -> Status:
	var object := Target.find_with(self, node, method)
	if not object:
		return FAILURE
	var arguments := [delta] if pass_delta else []
	for argument: Variant in [arg1, arg2, arg3, arg4]:
		if not is_same(argument, ABSENT):
			arguments.append(argument)
	# Unlike callv(), an expression tells whether the call could be made.
	var inputs := {}
	for argument: Variant in arguments:
		inputs["_%d" % inputs.size()] = argument
	var outcome := Evaluator.work_out(self, "self.%s(%s)" % [method, ", ".join(inputs.keys())], inputs, object)
	if outcome.is_empty():
		return FAILURE
	result = outcome[0]
	return SUCCESS
