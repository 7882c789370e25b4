extends Node
## The guard workload of docs/performance.md. Its numbers are unsigned, and have 32 bits.

const MASK := 0xFFFFFFFF

var rng := 0
var acc := 0
var halts := 0
var flags := 0
var timer := 0
var ammo := 6
## For the code by hand: the tag of the Work that is running, or 0.
var running := 0
var _unreached := 0


func draw() -> int:
	rng = (rng * 1664525 + 1013904223) & MASK
	return rng >> 16


func sense() -> void:
	if draw() % 64 == 0:
		var bits := draw()
		flags = bits & (bits >> 5) & 31


func flag(bit: int) -> bool:
	return (flags >> bit) & 1 != 0


func step(tag: int) -> void:
	acc = (acc * 31 + tag) & MASK


## Returns whether it is still running.
func work(tag: int, length: int, is_starting: bool) -> bool:
	if is_starting:
		timer = length + draw() % length
	step(tag)
	timer -= 1
	return timer != 0


func tick_by_hand() -> void:
	_unreached = running
	if flag(0) and not flag(1):
		_two_works(1, 15, 20)
	elif flag(2):
		if _unreached == 3 or (_unreached != 4 and ammo > 0):
			ammo -= 0 if _works(3, 4) else 1
		elif not _works(4, 15):
			ammo = 6
	elif flag(3):
		_two_works(5, 25, 10)
	elif flag(4):
		_works(7, 30)
	else:
		if _unreached != 9 and _unreached != 10:
			step(8)
		_two_works(9, 40, 15)
	halts += _unreached


func _works(tag: int, length: int) -> bool:
	var is_starting := _unreached != tag
	if not is_starting:
		_unreached = 0
	running = tag if work(tag, length, is_starting) else 0
	return running != 0


func _two_works(tag: int, first: int, second: int) -> void:
	if _unreached == tag + 1 or not _works(tag, first):
		_works(tag + 1, second)
