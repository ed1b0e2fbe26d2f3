package pairlane

import "bytes"

// Output is what came of a pairing, a group operation or a precompile's call.
type Output struct {
	result Result
	value  []byte
}

// Value gives the bytes, or a [*NotValidError] if the input was refused.
func (o Output) Value() ([]byte, error) {
	if err := o.result.Err(); err != nil {
		return nil, err
	}
	return o.value, nil
}

// Equal reports whether both were computed, and have the same value.
func (o Output) Equal(other Output) bool {
	return o.result.Valid() && other.result.Valid() && bytes.Equal(o.value, other.value)
}

func outputsOf(results Results, values []byte) (outputs []Output) {
	for i, result := range results {
		size := len(values) / len(results)
		outputs = append(outputs, Output{result, values[i*size:][:size:size]})
	}
	return outputs
}
