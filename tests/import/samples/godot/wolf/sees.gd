class_name SeesPrey
extends ConditionLeaf

@export var eyes: Node
