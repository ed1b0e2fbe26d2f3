package adapter

import (
	"bytes"
	"encoding/hex"
	"math/rand"
	"os/exec"
	"strings"

	ckzg "github.com/ethereum/c-kzg-4844/v2/bindings/go"

	"pairlane"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

var (
	verifier = must(pairlane.NewVerifier(pairlane.Options{}))
	r        = must(hex.DecodeString("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001"))
	rLess1   = append(bytes.Clone(r[:31]), 0)
	block    = newBlock()
)

// Two blobs are dense. One is constant, so its proofs are infinity, and one is zero, so its
// commitment is too.
const blobCount = 4

// madeByCKZG has blobs, with all that a proposer makes for them.
type madeByCKZG struct {
	blobs               [blobCount]ckzg.Blob
	commitments, proofs [blobCount]ckzg.Bytes48
	cells               [ckzg.CellsPerExtBlob][blobCount]ckzg.Cell
	cellProofs          [ckzg.CellsPerExtBlob][blobCount]ckzg.Bytes48
}

func newBlock() *madeByCKZG {
	folder := must(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/ethereum/c-kzg-4844/v2").Output())
	check(ckzg.LoadTrustedSetupFile(strings.TrimSpace(string(folder))+"/src/trusted_setup.txt", 0))

	var b madeByCKZG
	random := rand.New(rand.NewSource(1))
	for at := 0; at < ckzg.BytesPerBlob; at += 32 {
		for _, element := range [][]byte{b.blobs[0][at:][:32], b.blobs[1][at:][:32]} {
			random.Read(element)
			element[0] %= r[0]
		}
		copy(b.blobs[2][at:], rLess1)
	}
	for row := range blobCount {
		blob := &b.blobs[row]
		b.commitments[row] = ckzg.Bytes48(must(ckzg.BlobToKZGCommitment(blob)))
		b.proofs[row] = ckzg.Bytes48(must(ckzg.ComputeBlobKZGProof(blob, b.commitments[row])))
		cells, proofs, err := ckzg.ComputeCellsAndKZGProofs(blob)
		check(err)
		for index := range cells {
			b.cells[index][row], b.cellProofs[index][row] = cells[index], ckzg.Bytes48(proofs[index])
		}
	}
	return &b
}

// parts are a blob or cell, its commitment and its proof.
type parts [3][]byte

func (b *madeByCKZG) blobParts(row int) parts {
	return parts{b.blobs[row][:], b.commitments[row][:], b.proofs[row][:]}
}

func (b *madeByCKZG) cellParts(index uint64, row int) parts {
	return parts{b.cells[index][row][:], b.commitments[row][:], b.cellProofs[index][row][:]}
}

func overwritten(data []byte, at int, with ...byte) []byte {
	data = bytes.Clone(data)
	copy(data[at:], with)
	return data
}

func flipped(data []byte, at int, bits byte) []byte { return overwritten(data, at, data[at]^bits) }

func spoiledElements(data []byte, random *rand.Rand) [][]byte {
	last := len(data) - 32
	some := 32 * random.Intn(last/32)
	return [][]byte{
		flipped(data, 31, 1),
		flipped(data, random.Intn(len(data)), 1<<random.Intn(8)),
		overwritten(data, some, rLess1...),
		overwritten(data, last, r...),
		overwritten(data, some, 0xff),
		append(bytes.Clone(data[32:]), data[:32]...),
		data[:last],
		append(bytes.Clone(data), 0),
	}
}

func spoiledPoints(data []byte, random *rand.Rand) [][]byte {
	small := func(flags, x byte) []byte { return (&ckzg.Bytes48{0: flags, 47: x})[:] }
	return [][]byte{
		flipped(data, 0, 0x20),         // Its negative.
		flipped(data, 0, 0x80),         // Not compressed.
		small(0xc0, 0),                 // Infinity.
		small(0xc0, 1),                 // Infinity, with an x.
		small(0x80, 4),                 // Outside the subgroup.
		bytes.Repeat([]byte{0x9f}, 48), // Above p.
		flipped(data, 1+random.Intn(47), 1),
		data[:47],
	}
}

// variants gives the parts as they are, and with each spoiled in each way.
func variants(whole parts, random *rand.Rand) []parts {
	all := []parts{whole}
	for i, spoil := range []func([]byte, *rand.Rand) [][]byte{spoiledElements, spoiledPoints, spoiledPoints} {
		for _, part := range spoil(whole[i], random) {
			all = append(all, whole)
			all[len(all)-1][i] = part
		}
	}
	return all
}
