extends Node2D
## The player follows the pointer, and F2 opens the guard in the debugger.

@onready var agent: GraftAgent = $Guard/GraftAgent
@onready var player: Node2D = $Player
@onready var label: Label = $Guard/State


func _ready() -> void:
	agent.set_key(&"player", player)
	agent.state_changed.connect(_show_state)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		player.position = get_global_mouse_position()
	elif event is InputEventKey and event.is_pressed() and (event as InputEventKey).keycode == KEY_F2:
		OS.shell_open(agent.get_debugger_url())


func _show_state(states: Array, _previous: Array) -> void:
	label.text = " > ".join(PackedStringArray(states))
