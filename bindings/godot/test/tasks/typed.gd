extends GraftAction

const Case := preload("../case.gd")
const DESCRIPTION := "It has a param of each type."

enum Gait { WALK, RUN }

@export_range(1, 5) var count := 2
@export var gait := Gait.RUN
@export var word := &"hi"
@export var place := Vector2(1, 2)
@export var route: Array[Vector3] = []
@export var names := PackedStringArray(["a"])
@export var scene: PackedScene
@export var table := {}
@export_storage var friend: Node2D


func _tick(_delta: float) -> Status:
	Case.current.doings.seen = [count, gait, word, place, route, names, scene, table, friend]
	return SUCCESS
