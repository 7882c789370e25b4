extends Attack

@export var arrow: PackedScene
@export var tint := Color.WHITE
@export var marks: Array[int] = [1, 2]
