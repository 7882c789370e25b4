class_name Attack extends BTAction

@export var damage := 10
