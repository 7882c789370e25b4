extends GraftService

const OUTPUTS := [&"total"]

@export var total: int


func _run(_delta: float) -> void:
	await actor.renamed
	total += 1
