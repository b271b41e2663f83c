Strike: { characteristic: Quickness }
Dodge:  { characteristic: Quickness }
Shoot:  { characteristic: Wits }
Duck:   { characteristic: Wits }
Spell:  { characteristic: Influence }
Dispel: { characteristic: Influence }
