extends GraftDecorator


func _tick(_delta: float) -> Status:
	tick_child()
	return tick_child()
