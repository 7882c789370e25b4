extends GraftAction

const Target := preload("target.gd")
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
	result = object.callv(method, arguments)
	return SUCCESS
