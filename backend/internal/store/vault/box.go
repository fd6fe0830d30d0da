package vault

import (
	"crypto/aes"
	"crypto/cipher"
)

// Box seals under a key from Key, and draws its own nonces. With no key at hand it is nil.
func Box(key []byte) cipher.AEAD {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil
	}
	box, _ := cipher.NewGCMWithRandomNonce(block) // it takes any AES block
	return box
}
