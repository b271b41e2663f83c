Tiny:       { hit die: d4 }
Small:      { hit die: d6 }
Medium:     { hit die: d8 }
Large:      { hit die: d10 }
Huge:       { hit die: d12 }
Gargantuan: { hit die: d20 }
