module pairlane

go 1.22
