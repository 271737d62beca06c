// A webhook receiver on Go's standard library.
//
//	WEBHOOK_SECRET=whsec_... PORT=4000 go run receiver.go
package main

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	tolerance    = 5 * time.Minute
	maxBodyBytes = 2 << 20
)

// Stands in for a table with a unique id, which a real receiver needs: this one is gone after a restart.
var inbox sync.Map

func isAuthentic(key []byte, header http.Header, body []byte) bool {
	timestamp := header.Get("webhook-timestamp")
	seconds, err := strconv.ParseInt(timestamp, 10, 64)
	if err != nil || time.Since(time.Unix(seconds, 0)).Abs() > tolerance {
		return false
	}
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(header.Get("webhook-id") + "." + timestamp + "."))
	mac.Write(body)
	expected := []byte("v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	// There are two signatures while the secret is being rotated.
	for _, given := range strings.Fields(header.Get("webhook-signature")) {
		if hmac.Equal(expected, []byte(given)) {
			return true
		}
	}
	return false
}

func receive(key []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
		if err != nil {
			w.WriteHeader(http.StatusRequestEntityTooLarge)
			return
		}
		if !isAuthentic(key, r.Header, body) {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		// Store it and answer. A worker goes through the inbox.
		id := r.Header.Get("webhook-id")
		if _, known := inbox.LoadOrStore(id, body); known {
			fmt.Println("duplicate", id)
		} else {
			fmt.Println("stored", id)
		}
		w.WriteHeader(http.StatusNoContent)
	}
}

func main() {
	secret := os.Getenv("WEBHOOK_SECRET")
	key, err := []byte(secret), error(nil)
	if encoded, isEncoded := strings.CutPrefix(secret, "whsec_"); isEncoded {
		key, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	}
	if err != nil || len(key) == 0 {
		log.Fatal("set WEBHOOK_SECRET to the endpoint's secret")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+cmp.Or(os.Getenv("PORT"), "4000"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("listening on port", listener.Addr().(*net.TCPAddr).Port)
	log.Fatal(http.Serve(listener, receive(key)))
}
