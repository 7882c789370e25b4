@tool
extends BTAction
## Walks to a place
## or to a node.
##
## More detail.

## The variable that holds where to go.
@export var target_var := &"pos"
@export_group("Pace")
@export var speed: BBFloat
@export_range(0, 100)
var tolerance: float = 8  # In pixels.

var _elapsed := 0.0
