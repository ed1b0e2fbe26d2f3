// Times the binding on a file of votes, for bindings/overhead/run.
package main

import (
	"fmt"
	"log"
	"os"
	"time"

	"pairlane"
)

func main() {
	votes, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	verifier, err := pairlane.NewVerifier(pairlane.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for range 5 {
		start := time.Now()
		var items []pairlane.Item
		for rest := votes; len(rest) > 0; rest = rest[176:] {
			items = append(items, pairlane.Single(rest[:48], rest[48:80], rest[80:176]))
		}
		if results, err := verifier.VerifyBatch(items); !results.AllValid() {
			log.Fatal("the votes are not valid: ", err)
		}
		fmt.Printf("Go\t%f\n", time.Since(start).Seconds()*1e6/float64(len(items)))
	}
}
