extends "case.gd"


func fetch(url: String) -> String:
	var request := HTTPRequest.new()
	add_child(request)
	request.request(url)
	var answer: Array = await request.request_completed
	equal(answer[1], 200)
	return answer[3].get_string_from_utf8()


func test_the_debugger_serves_its_page() -> void:
	var agent := spawn(node("AlwaysRunning"))
	equal("<html" in await fetch(agent.get_debugger_url().get_slice("#", 0)), true)
