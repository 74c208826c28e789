"""Several deals in a window of time, which each player takes at their own pace."""
