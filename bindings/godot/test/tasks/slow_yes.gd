extends GraftCondition


func _check() -> bool:
	await actor.renamed
	return true
