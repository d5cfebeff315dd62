package owners

// IsWritten reports whether a running motion owns target, or either half of it if it is a point of two variables.
func (t *Table) IsWritten(target Variable, variables int) bool {
	if variables == 2 {
		return t.IsWritten(target.Half(0), 1) || t.IsWritten(target.Half(1), 1)
	}
	return variables == 1 && t.claimsOn(target).newest[baseLayer].isWritten()
}
