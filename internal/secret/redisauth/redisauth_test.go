package redisauth

import "testing"

func TestANoteSpeaksOnlyForItsOwnLogin(t *testing.T) {
	values := WithPassword(map[string]string{}, "generated")
	edited, note := WithPassword(values, "edited"), Note("cd", values)
	if Noted(note, "cd", values) != Hash("cd", values) || Noted(note[:len(note)-1], "cd", values) != Hash("cd", values) {
		t.Error("a note, whole or cut, changes the hash")
	}
	if Noted(note, "cd", edited) != Hash("cd", edited) || Noted(note, "other", values) != Hash("other", values) {
		t.Error("a note hides an edit, or a restore into another namespace")
	}
}
